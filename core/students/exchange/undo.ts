// Taking an import back, without losing anything that was done since.
import type { Transaction } from '../../store/transaction.ts';
import { same } from '../../sync/merge.ts';
import type { Application } from '../application.ts';
import { application, keptExport, note, type Student, student } from '../kinds.ts';
import { blankProfile } from '../profile.ts';

type Changes = Partial<Student>;

/** What an import did to one student. `before` and `after` hold only the fields that it changed. */
export interface Imprint {
  id: string;
  /** Absent when the import added the student. */
  before?: Changes;
  after: Changes;
  applications: (Application & { id: string })[];
}

const fieldsOf = (record: Changes) => Object.keys(record) as (keyof Student)[];
const only = (record: Changes, fields: (keyof Student)[]): Changes =>
  Object.fromEntries(fields.map((field) => [field, record[field]]));

const BLANK: Changes = blankProfile();

export function imprintOf(before: Student | undefined, after: Student, applications: Imprint['applications']): Imprint {
  const changed = fieldsOf(after).filter((field) => !same((before ?? BLANK)[field], after[field]));
  return { id: after.id, before: before && only(before, changed), after: only(after, changed), applications };
}

/** Says whether all of it could be taken back. */
export function takeBack(tx: Transaction, { id, before, after, applications }: Imprint): boolean {
  const { store } = tx;
  const now = store.get(student, id);
  if (!now) return true;
  const untouched = applications.filter((added) => same(store.get(application, added.id), added));
  const hasWork = () =>
    store.count(application, 'WHERE student = ?', id) > untouched.length ||
    [note, keptExport].some((kind) => store.count(kind, 'WHERE student = ?', id) > 0);
  if (!before && (!same(now, { ...BLANK, ...after }) || hasWork())) return false;

  for (const each of untouched) tx.remove(application, each.id);
  if (!before) {
    tx.remove(student, id);
    return true;
  }
  const standing = fieldsOf(after).filter((field) => same(now[field], after[field]));
  tx.patch(student, id, only(before, standing));
  return standing.length === fieldsOf(after).length && untouched.length === applications.length;
}
