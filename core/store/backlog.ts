// Downloaded records that the derived tables which may lag have yet to take. It survives a restart.
import type { Encoded } from './codec.ts';
import type { RecordChange } from './derived.ts';
import type { Kind } from './kind.ts';
import type { Store } from './store.ts';

interface Stretch {
  number: number;
  kind: string;
  first: number;
  last: number;
}

export function noteBacklog(store: Store, kind: Kind<unknown>, first: number, last: number): void {
  store.sql('INSERT INTO backlog (kind, first, last) VALUES (?, ?, ?)').run(kind.name, first, last);
}

export const hasBacklog = (store: Store, kind?: string) =>
  store.value('SELECT 1 FROM backlog WHERE kind = coalesce(?, kind)', kind ?? null) === 1;

/** Takes up to `most` rows off the backlog, and gives their records as they are by now. A damaged one is left to reconciliation. */
export function takeFromBacklog(store: Store, most: number): { kind: Kind; changes: RecordChange[] } | undefined {
  const stretch = store.sql<Stretch>('SELECT * FROM backlog ORDER BY number').get();
  if (!stretch) return undefined;
  const { number, first, last } = stretch;
  const end = Math.min(last, first + most - 1);
  if (end === last) store.sql('DELETE FROM backlog WHERE number = ?').run(number);
  else store.sql('UPDATE backlog SET first = ? WHERE number = ?').run(end + 1, number);
  const kind = store.kinds.get(stretch.kind) as Kind;
  const changes = store
    .sql<Encoded & { row: number }>(
      `SELECT row, id, data, NULL AS sealed FROM "${kind.name}" WHERE row BETWEEN ? AND ? AND json_valid(data)`,
    )
    .all(first, end)
    .map((found) => ({ row: found.row, after: store.codec.decode(kind, found) }));
  return { kind, changes };
}
