import type { Place } from '#core/students/check.ts';
import type { Student, StudentApplication } from '#core/students/kinds.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { call } from '../../controls/operations.ts';

/** Only these are saved, so that what another desk changed meanwhile stays. */
export function changedFields<Value extends object>(value: Value, base: Value): Partial<Value> {
  return Object.fromEntries(
    Object.entries(value).filter(([key, each]) => each !== base[key as keyof Value]),
  ) as Partial<Value>;
}

export const useProfile = (stored: Student) =>
  useAutosave(stored, (value, base) => call('students.update', { id: stored.id, changes: changedFields(value, base) }));

export const useApplication = (stored: StudentApplication) =>
  useAutosave(stored, (value, base) =>
    call('students.updateApplication', { id: stored.id, changes: changedFields(value, base) }),
  );

/** The id of the control in which a value is typed, for the check to link to. */
export function idOfPlace(place: Place): string {
  const within =
    place.in === 'history' ? [place.section, place.index] : place.in === 'essay' ? [place.essay, place.index] : [];
  return [place.in, ...within, place.key].filter((part) => part !== undefined).join('-');
}

export function moved<Item>(items: readonly Item[], from: number, by: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(from + by, 0, items[from] as Item);
}
