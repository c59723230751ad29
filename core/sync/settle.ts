// Writes what the server said of each entry into the write-log.
import type { Kind } from '../store/kind.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Run, Sent } from './batches.ts';
import { dropEntry, openEntriesOf, rewriteEntry, setTombstone, withNotes } from './entries.ts';
import { refuseRecord } from './receive.ts';

function confirm({ store, now }: Transaction, { kind, action }: Run, entries: Sent[]): void {
  store
    .sql(`UPDATE write_log SET state = 'confirmed', settled_at = ? WHERE seq IN (SELECT value FROM json_each(?))`)
    .run(now, JSON.stringify(entries.map(({ seq }) => seq)));
  const noted = withNotes(
    store,
    kind,
    entries.map(({ record }) => record),
  );
  const setVersion = store.sql(`UPDATE "${kind.name}" SET version = ? WHERE id = ?`);
  for (const { seq, record, outcome } of entries) {
    const version = outcome?.[0] ?? 0;
    setVersion.run(version, record);
    if (action !== 'delete' && !noted.has(record)) continue;
    setTombstone(store, kind, record, action === 'delete' ? version : 0);
    // The record's other entries now stand on this one.
    store
      .sql(`UPDATE write_log SET base = ? WHERE kind = ? AND record = ? AND state <> 'confirmed'`)
      .run(version, kind.name, record);
    store
      .sql(
        `UPDATE log_content SET ancestor = iif(state = 'refused', coalesce(before, after), ancestor),
           before = (SELECT after FROM log_content WHERE seq = ?)
         FROM write_log entry WHERE entry.seq = log_content.seq
           AND entry.kind = ? AND record = ? AND +state IN ('refused', 'conflict')`,
      )
      .run(seq, kind.name, record);
  }
}

function turnBack(tx: Transaction, kind: Kind, entry: Sent): void {
  const { store } = tx;
  const failure = entry.outcome?.[2];
  const [sent, ...later] = openEntriesOf(store, kind, entry.record).filter(({ seq }) => seq >= entry.seq);
  // An erasure may have purged it meanwhile.
  if (sent?.seq !== entry.seq) return;
  const edited = failure && kind.merge === 'fields' ? later.at(-1) : undefined;
  if (edited) {
    // It was edited on the way, and the edit may be the remedy.
    for (const each of later) dropEntry(store, each);
    rewriteEntry(store, kind, { ...sent, state: 'pending', after: edited.after, restores: null });
  } else if (failure) {
    refuseRecord(tx, kind, entry.record, failure);
  } else {
    rewriteEntry(store, kind, { ...sent, state: 'pending' });
  }
}

export function settle(tx: Transaction, run: Run): void {
  const applied = run.entries.filter(({ outcome }) => outcome?.[0]);
  if (applied.length > 0) confirm(tx, run, applied);
  for (const entry of run.entries) if (entry.outcome?.[0] === null) turnBack(tx, run.kind, entry);
}
