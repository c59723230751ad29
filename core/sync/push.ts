// Sends the write-log to the server in batches, and takes in what came of each entry.
import type { Failure } from '../refusal.ts';
import type { Fields, Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Entry } from '../store/write-log.ts';
import { dropEntry, IS_WAITING, knownVersion, openEntriesOf, rewriteEntry, setTombstone } from './entries.ts';
import { serverTime, type Session } from './greeting.ts';
import { type Arrival, takeIn } from './intake.ts';
import { heardAt, noteLag } from './measures.ts';
import { AREA_MISSING, mayWrite, refuseRecord } from './receive.ts';
import { fetchRecords, type Head } from './remote.ts';

const BATCH_ENTRIES = 2000;
const BATCH_BYTES = 2_000_000;

/** Another desk may win the race for a record again and again. What is left waits for the next exchange. */
const MOST_RACES = 20;

/** JSON's escapes for what PostgreSQL cannot hold as text: NUL, and half a surrogate pair. */
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

type Action = 'insert' | 'update' | 'delete';

type Waiting = Pick<Entry, 'seq' | 'id' | 'kind' | 'record' | 'base' | 'after' | 'restores' | 'written_at'> & {
  action: Action;
};

/** With neither version nor failure, the record had moved. */
type Outcome = [version: number | null, amended: boolean, failure: Failure | null];

interface Sent extends Waiting {
  /** Null where the server found the record locked, and decided nothing. */
  outcome?: Outcome | null;
}

/** Entries that the server can apply in one statement. */
interface Run {
  kind: Kind;
  action: Action;
  entries: Sent[];
}

const hasMoved = ({ outcome }: Sent) => outcome?.[0] === null && outcome[2] === null;

const keyOf = ({ kind, record }: Waiting) => `${kind}/${record}`;

/** The oldest entries in a state. It ends before a record's second entry, which must wait for the first one's version. */
function nextBatch(store: Store, state: 'sent' | 'pending', blocked: Set<string>) {
  const waiting = store.sql<Waiting>(
    `SELECT seq, id, kind, record, after, restores, written_at,
       CASE WHEN after IS NULL THEN 'delete' WHEN before IS NULL THEN 'insert' ELSE 'update' END AS action,
       CASE WHEN base = 0 AND restores IS NULL
         THEN coalesce((SELECT version FROM tombstone t WHERE t.kind = entry.kind AND t.record = entry.record), 0)
         ELSE base END AS base
     FROM write_log entry WHERE state = ? ORDER BY seq`,
  );
  const batch = new Map<string, Sent>();
  let bytes = 0;
  for (const entry of waiting.iterate(state)) {
    const key = keyOf(entry);
    if (blocked.has(key) || !store.kinds.has(entry.kind)) continue;
    if (batch.has(key)) break;
    batch.set(key, entry);
    bytes += entry.after?.length ?? 0;
    if (batch.size === BATCH_ENTRIES || bytes > BATCH_BYTES) break;
  }
  return [...batch.values()];
}

/** Keeps the order of the log, except that records which are only ever added, such as the audit trail's, go last. */
function runsOf(store: Store, batch: Sent[]): Run[] {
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

/** Attachments go before the records that name them. */
async function uploadAttachments({ store, server }: Session, kind: Kind, records: string[]): Promise<void> {
  const hashes = new Set(records.flatMap((json) => kind.attachments?.(JSON.parse(json) as Fields) ?? []));
  if (hashes.size === 0) return;
  for (const hash of await server.call<string[]>('missing_attachments', kind.name, [...hashes])) {
    const bytes = store.attachment(kind, hash);
    if (bytes) await server.query('SELECT changgu.put_attachment($1, $2)', [kind.name, bytes], 120_000);
  }
}

async function send(session: Session, { kind, action, entries }: Run): Promise<void> {
  const { store, server } = session;
  const refusal = mayWrite(store, kind) ? undefined : AREA_MISSING;
  const outgoing = entries.flatMap((entry) => {
    const { id, record, base, restores, after } = entry;
    const fields =
      after === null || typeof after === 'string' ? after : store.codec.unseal(kind.name, after).toString();
    const wire = `{"entry":"${id}","record":${JSON.stringify(record)},"base":${base},"restores":${restores},"fields":${fields}}`;
    const isUnstorable = wire.includes('\\u') && UNSTORABLE.test(wire);
    const failure = refusal ?? (isUnstorable ? { code: 'sync.unstorable', params: {} } : undefined);
    if (failure) entry.outcome = [null, false, failure];
    return failure ? [] : { entry, fields, wire };
  });
  if (outgoing.length === 0) return;

  if (kind.attachments)
    await uploadAttachments(
      session,
      kind,
      outgoing.flatMap(({ fields }) => fields ?? []),
    );
  const json = `[${outgoing.map(({ wire }) => wire).join(',')}]`;
  const givesBack = entries.some(({ restores }) => restores !== null);
  const outcomes = await server.call<(Outcome | null)[]>('push', kind.name, action, json, givesBack);
  for (const [index, { entry }] of outgoing.entries()) entry.outcome = outcomes[index];
}

/** The server's state of each record that did not simply take this desk's. */
async function fetchSurprises({ store, server, kinds }: Session, { kind, entries }: Run): Promise<Arrival[]> {
  if (!kinds.includes(kind)) return [];
  const surprises = entries.filter(({ record, outcome }) => {
    return outcome && (outcome[0] === null || outcome[1]) && !UNSTORABLE.test(JSON.stringify(record));
  });
  const known = surprises.map(({ record, outcome }): Head => [
    record,
    outcome?.[0] ?? knownVersion(store, kind, record),
  ]);
  const remotes = await fetchRecords(server, kind, known);
  return remotes.flatMap((remote, index) => {
    const entry = surprises[index] as Sent;
    if (hasMoved(entry) && remote.version === entry.base) {
      // It has not moved, so a rule on the server passed over the row without a word.
      entry.outcome = [null, false, { code: 'sync.declined', params: {} }];
    }
    return { kind, remote: { ...remote, isOwn: remote.version === entry.outcome?.[0] } };
  });
}

function confirm({ store, now }: Transaction, kind: Kind, { seq, record, action, base }: Sent, version: number): void {
  const confirmed = store
    .sql(`UPDATE write_log SET state = 'confirmed', settled_at = ? WHERE seq = ? AND state = 'sent'`)
    .run(now, seq);
  // An erasure may have purged the entry meanwhile.
  if (confirmed.changes === 0) return;
  store
    .sql(`UPDATE write_log SET base = ? WHERE kind = ? AND record = ? AND state <> 'confirmed'`)
    .run(version, kind.name, record);
  store.sql(`UPDATE "${kind.name}" SET version = ? WHERE id = ?`).run(version, record);
  if (action === 'delete') setTombstone(store, kind, record, version);
  else if (action === 'insert' && base > 0) setTombstone(store, kind, record, 0);
}

function settle(tx: Transaction, kind: Kind, entry: Sent): void {
  const { store } = tx;
  if (!entry.outcome) return;
  const [version, , failure] = entry.outcome;
  if (version !== null) return confirm(tx, kind, entry, version);

  const [sent, ...later] = openEntriesOf(store, kind, entry.record).filter(({ seq }) => seq >= entry.seq);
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

async function pushBatch(session: Session, batch: Sent[]): Promise<void> {
  const { desk, store, greeting } = session;
  const runs = runsOf(store, batch);
  for (const run of runs) await send(session, run);
  const arrivals: Arrival[] = [];
  for (const run of runs) arrivals.push(...(await fetchSurprises(session, run)));
  await takeIn(desk, arrivals, (tx, storeArrivals) => {
    for (const { kind, entries } of runs) for (const entry of entries) settle(tx, kind, entry);
    storeArrivals();
    // This desk's clock may have been corrected since the write, so the server's sets a bound.
    const away = serverTime(greeting) - (store.setting(heardAt) ?? greeting.now);
    noteLag(tx, Math.min(tx.now - (batch[0] as Sent).written_at, away));
  });
}

export const hasPending = (store: Store) => store.value(`SELECT 1 FROM write_log WHERE state = 'pending'`) === 1;

const waitingCount = (store: Store) => store.value<number>(`SELECT count(*) FROM write_log WHERE ${IS_WAITING}`) ?? 0;

/** Pushes until nothing more can go, and gives the number of entries that the server confirmed. */
export async function push(session: Session): Promise<number> {
  const { store, progress } = session;
  const total = waitingCount(store);
  const blocked = new Set<string>();
  let confirmed = 0;

  // What may have reached the server goes first. Once an entry is marked as sent, no edit changes it any more.
  const mark = () => {
    const batch = nextBatch(store, 'pending', blocked);
    for (const { seq } of batch) store.sql(`UPDATE write_log SET state = 'sent' WHERE seq = ?`).run(seq);
    return batch;
  };
  for (let racesLost = 0; racesLost < MOST_RACES;) {
    let batch = nextBatch(store, 'sent', blocked);
    if (batch.length === 0 && hasPending(store)) batch = await store.write(mark);
    if (batch.length === 0) break;
    progress(Math.min(confirmed, total), total);
    await pushBatch(session, batch);
    for (const entry of batch) {
      if (!entry.outcome) blocked.add(keyOf(entry));
      else if (entry.outcome[0] !== null) confirmed++;
    }
    racesLost = batch.every(hasMoved) ? racesLost + 1 : 0;
  }
  return confirmed;
}
