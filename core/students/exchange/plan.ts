// What an import would do to the students that a desk has.
import { createHash } from 'node:crypto';
import { Refusal } from '../../refusal.ts';
import type { Application } from '../application.ts';
import type { Student } from '../kinds.ts';
import { blankProfile, type Detail, DETAILS, nameOf, type Profile } from '../profile.ts';
import { isBlankEntry, type Section, SECTION_NAMES, SECTIONS, valuesOf } from '../sections.ts';
import { type Likeness, naturalKey, Roll } from './duplicates.ts';
import type { Incoming } from './incoming.ts';

export interface Step {
  before?: Student;
  after: Student;
  applications: Application[];
  /** The file's students who were taken to be this one: their places in it, and how sure that is. */
  rows: { index: number; likeness?: Likeness }[];
}

export interface Difference {
  field: Detail | Section;
  before: string;
  after: string;
}

const hashOf = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/**
 * Ids rest unsealed, so each is salted with everything that was read from the file. Two desks with that file agree on
 * it, and someone without the file cannot test a guessed name against it. The order of rows and columns does not count.
 */
const saltOf = (arriving: Incoming[]) =>
  hashOf(arriving.map(({ fields }) => hashOf(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1)))).sort());

/** Two people with one key get successive ids, alike on every desk. */
function idFor(fields: Partial<Profile>, salt: string, taken: (id: string) => boolean): string {
  for (let attempt = 0; ; attempt++) {
    const id = hashOf([salt, naturalKey(fields), attempt]).slice(0, 32);
    if (!taken(id)) return id;
  }
}

/** `separate` holds the places of those who, the advisor says, are not the namesake they were taken for. An erased id is never used again. */
export function planImport(
  known: readonly Student[],
  arriving: Incoming[],
  separate: readonly number[],
  wasErased: (id: string) => boolean,
): Step[] {
  const byId = new Map(known.map((student) => [student.id, student]));
  const roll = new Roll<string>();
  for (const student of known) roll.add(student.id, student);
  const blank = blankProfile();
  const salt = saltOf(arriving);
  const steps = new Map<string, Step>();

  arriving.forEach(({ id: givenId, fields, enrolment, applications = [] }, index) => {
    const found = givenId ? { student: givenId, likeness: 'certain' as const } : roll.find(fields);
    const match = separate.includes(index) ? undefined : found;
    const id =
      match?.student ??
      idFor(fields, salt, (candidate) => byId.has(candidate) || steps.has(candidate) || wasErased(candidate));
    const before = byId.get(id);
    const step = steps.get(id) ?? { before, after: before ?? { ...blank, id }, applications: [], rows: [] };
    step.after = { ...step.after, ...fields };
    if (enrolment && step.after.education.length === 0) step.after.education = [enrolment];
    if (!nameOf(step.after)) throw new Refusal('students.noName');
    step.applications.push(...applications);
    step.rows.push({ index, likeness: found?.likeness });
    steps.set(id, step);
    if (!match) roll.add(id, fields);
  });
  return [...steps.values()];
}

function describe(profile: Profile, section: Section): string {
  return profile[section]
    .filter((entry) => !isBlankEntry(section, entry))
    .map((entry) => SECTIONS[section].flatMap((field) => valuesOf(entry, field)).join(' · '))
    .join('\n');
}

export function differences(before: Profile, after: Profile): Difference[] {
  return [
    ...DETAILS.map((field) => ({ field, before: before[field], after: after[field] })),
    ...SECTION_NAMES.filter((field) => before[field] !== after[field]).map((field) => ({
      field,
      before: describe(before, field),
      after: describe(after, field),
    })),
  ].filter((each) => each.before !== each.after);
}
