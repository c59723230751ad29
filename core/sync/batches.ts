// Cuts the write-log into what the server can apply in one statement.
import type { Failure } from '../refusal.ts';
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { ENTRIES, type Entry } from '../store/write-log.ts';

const BATCH_ENTRIES = 1000;
const BATCH_BYTES = 1_000_000;

type Action = 'insert' | 'update' | 'delete';

/** With neither version nor failure, the record had moved. */
export type Outcome = [version: number | null, amended: boolean, failure: Failure | null];

export interface Sent extends Pick<Entry, 'seq' | 'id' | 'kind' | 'record' | 'base' | 'restores' | 'written_at'> {
  action: Action;
  /** Null where the server found the record locked, and decided nothing. */
  outcome?: Outcome | null;
}

type Stored = [number, string, string, string, number | null, number | null, number, number, number];

export interface Run {
  kind: Kind;
  action: Action;
  entries: Sent[];
}

export const hasMoved = ({ outcome }: Sent) => outcome?.[0] === null && outcome[2] === null;

export const keyOf = ({ kind, record }: Sent) => `${kind}/${record}`;

export const hasPending = (store: Store) => store.value(`SELECT 1 FROM write_log WHERE state = 'pending'`) === 1;

/**
 * The oldest entries in a state, passing over the records that are `locked`. It ends before an entry that must wait for
 * the outcome of an earlier one. Its records are added to those `underWay`.
 */
export function nextBatch(
  store: Store,
  state: 'sent' | 'pending',
  locked: Set<string>,
  underWay = new Set<string>(),
): Sent[] {
  const waiting = store.sql<Stored>(
    `SELECT seq, id, kind, record, octet_length(after), restores, written_at, before IS NULL,
       CASE WHEN base = 0 AND restores IS NULL
         THEN coalesce((SELECT version FROM tombstone t WHERE t.kind = write_log.kind AND t.record = write_log.record), 0)
         ELSE base END
     FROM ${ENTRIES} WHERE state = ? ORDER BY seq`,
  );
  const batch: Sent[] = [];
  let bytes = 0;
  for (const [seq, id, kind, record, size, restores, written_at, isNew, base] of waiting.raw().iterate(state)) {
    const action = size === null ? 'delete' : isNew ? 'insert' : 'update';
    const entry: Sent = {
      seq,
      id,
      kind,
      record,
      base,
      restores,
      written_at,
      action,
      outcome: null,
    };
    const key = keyOf(entry);
    if (locked.has(key) || !store.kinds.has(entry.kind)) continue;
    if (underWay.has(key)) break;
    underWay.add(key);
    bytes += size ?? 0;
    if (batch.push(entry) === BATCH_ENTRIES || bytes > BATCH_BYTES) break;
  }
  return batch;
}

/** From now on no edit changes these entries. */
export function markSent(store: Store, batch: Sent[]): Sent[] {
  store
    .sql(`UPDATE write_log SET state = 'sent' WHERE seq IN (SELECT value FROM json_each(?))`)
    .run(JSON.stringify(batch.map(({ seq }) => seq)));
  return batch;
}

/** Keeps the order of the log, except that records which are only ever added, such as the audit trail's, go last. */
export function runsOf(store: Store, batch: Sent[]): Run[] {
  const kindOf = (entry: Sent) => store.kinds.get(entry.kind) as Kind;
  const rank = (entry: Sent) => (entry.action === 'insert' && kindOf(entry).merge === 'append' ? entry.kind : '');
  const groups = Map.groupBy(batch, rank);
  const runs: Run[] = [];
  for (const entry of [...groups.keys()].sort().flatMap((each) => groups.get(each) ?? [])) {
    const kind = kindOf(entry);
    const last = runs.at(-1);
    // One UPDATE takes its rows in any order, and the server's rules for a strict kind may depend on it.
    const joins =
      last?.kind === kind && last.action === entry.action && (kind.merge !== 'strict' || entry.action === 'insert');
    if (joins) last.entries.push(entry);
    else runs.push({ kind, action: entry.action, entries: [entry] });
  }
  return runs;
}
