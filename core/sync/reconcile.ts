// Compares everything on the desk with its source: records with the server and the write-log, indexes with the records.
import type { Desk } from '../desk.ts';
import type { Failure } from '../refusal.ts';
import { rebuild } from '../store/derived.ts';
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { fieldsOnDesk, headsOf, IS_OPEN, openEntriesOf, setTombstone, shownOf } from './entries.ts';
import { catchUp } from './exchange.ts';
import type { Session } from './greeting.ts';
import { workOffBacklog } from './indexing.ts';
import { takeIn } from './intake.ts';
import { same, type State } from './merge.ts';
import { follow, pagesOf, planOf } from './pull.ts';
import { fetchInventory, type Head, readRecords, type Remote } from './remote.ts';
import { oldestPendingAge } from './status.ts';

const KEPT_CHECKS = 120;

/** `index` is the name of a derived store, or null for the records themselves. */
export interface Finding {
  kind: string;
  index: string | null;
  drift: number;
}

/** `check` changes nothing that is wrong. `rebuild` repairs, and builds every index anew. */
export type Mode = 'check' | 'repair' | 'rebuild';

const DAMAGED: State = { damaged: true, readable: false };

function readOrDamaged(store: Store, kind: Kind, id: string): State {
  try {
    return fieldsOnDesk(store, kind, id);
  } catch {
    // Whatever was written behind the app's back may not be JSON, or may not unseal.
    return DAMAGED;
  }
}

/** Makes room for the right record without reading the wrong one, which the indexes never saw. They are rebuilt after. */
function clear(store: Store, kind: Kind, id: string): void {
  store.sql(`DELETE FROM "${kind.name}" WHERE id = ?`).run(id);
}

const hasOpenEntry = (store: Store, kind: Kind, id: string) =>
  store.value(`SELECT 1 FROM write_log WHERE kind = ? AND record = ? AND state <> 'confirmed'`, kind.name, id) === 1;

const unreadableOf = (store: Store, kind: Kind) =>
  store.values<string>('SELECT record FROM unreadable WHERE kind = ?', kind.name);

/** A stand-in that stores records and leaves their indexes alone. */
const unindexed = (kind: Kind): Kind => ({ ...kind, derived: [] });

/** Records with unconfirmed work answer to the write-log; on a desk that is alone, that is all of them. */
async function checkUnconfirmed(store: Store, kind: Kind, mode: Mode, isAlone: boolean): Promise<number> {
  const ids = store.values<string>(
    `SELECT record FROM write_log WHERE ${IS_OPEN} AND +kind = @kind
     UNION SELECT id FROM "${kind.name}" WHERE @alone AND NOT sample`,
    { kind: kind.name, alone: Number(isAlone) },
  );
  const expectedOf = (id: string) => {
    const open = openEntriesOf(store, kind, id);
    const fields = shownOf(kind, open[0]?.before ?? null, open);
    const isWrong = (open.length > 0 || isAlone) && !same(fields, readOrDamaged(store, kind, id));
    return isWrong ? { fields, version: open[0]?.base } : undefined;
  };
  const suspects = ids.filter(expectedOf);
  if (suspects.length === 0) return 0;
  // Looked at again under the lock, so that a save in between is not taken for drift.
  return store
    .write((tx) =>
      suspects.filter((id) => {
        const expected = expectedOf(id);
        if (expected && mode !== 'check') {
          clear(store, kind, id);
          tx.adopt(unindexed(kind), id, expected.fields, expected.version);
        }
        return expected;
      }),
    )
    .then(({ length }) => length);
}

/** The server's records that the desk's copy does not match, apart from those that left its set or were lost. */
async function differing(session: Session, kind: Kind, heads: Head[], onPage: (count: number) => void) {
  const { store } = session;
  const found = { wrong: [] as Remote[], excused: [] as Remote[] };
  for await (const page of pagesOf(session, new Map([[kind, heads]]))) {
    for (const remote of readRecords(kind, page.heads, page.answers)) {
      if (remote.problem || hasOpenEntry(store, kind, remote.id)) continue;
      const mine = readOrDamaged(store, kind, remote.id);
      const version = store.value<number>(`SELECT version FROM "${kind.name}" WHERE id = ?`, remote.id);
      if (!remote.held || remote.lineage === 'behind') found.excused.push(remote);
      else if (!same(mine, remote.fields) || (mine && version !== remote.version)) found.wrong.push(remote);
    }
    onPage(page.heads.length);
  }
  return found;
}

/**
 * Counts the confirmed records that differ from the server's. A record that differs is looked at again after another
 * exchange, and is drift only if the server's version has stood still: else it is a write in flight.
 */
async function checkConfirmed(session: Session, kind: Kind, mode: Mode, onPage: (count: number) => void) {
  const { desk, store, server } = session;
  const unreadable = new Set(unreadableOf(store, kind));
  const ids = new Set([
    ...(await fetchInventory(server, kind)).keys(),
    ...store.values<string>(`SELECT id FROM "${kind.name}" WHERE NOT sample`),
  ]);
  const samples = new Set(store.values<string>(`SELECT id FROM "${kind.name}" WHERE sample`));
  const heads = headsOf(store, kind, [...ids.difference(unreadable).difference(samples)]);
  const { wrong: suspects, excused } = await differing(session, kind, heads, onPage);
  await takeIn(
    desk,
    excused.map((remote) => ({ kind, remote })),
  );
  if (suspects.length === 0) return 0;

  await catchUp({ ...session, progress() {} });
  const firstSeen = new Map(suspects.map(({ id, version }) => [id, version]));
  const { wrong } = await differing(session, kind, [...firstSeen], () => {});
  const drifted = wrong.filter(({ id, version }) => firstSeen.get(id) === version);
  if (mode !== 'check') {
    await store.write((tx) => {
      for (const { id, fields, version } of drifted) {
        if (hasOpenEntry(store, kind, id)) continue;
        clear(store, kind, id);
        tx.adopt(unindexed(kind), id, fields, version);
        setTombstone(store, kind, id, fields ? 0 : version);
      }
    });
  }
  return drifted.length;
}

async function checkIndexes(store: Store, kind: Kind, mode: Mode, recordsDrifted: boolean): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const derived of kind.derived) {
    // An index of records that have drifted cannot be judged by them.
    const drift = recordsDrifted ? 0 : store.db.transaction(() => derived.drift(store, store.scan(kind)))();
    const isDue = mode === 'rebuild' || (mode === 'repair' && (recordsDrifted || drift > 0));
    if (isDue) await store.write(() => rebuild(store, kind, derived));
    findings.push({ kind: kind.name, index: derived.name, drift });
  }
  return findings;
}

export function unreadableRecords(store: Store) {
  return store
    .sql<{ kind: string; record: string; reason: string }>('SELECT * FROM unreadable LIMIT 1000')
    .all()
    .map((found) => ({ ...found, reason: JSON.parse(found.reason) as Failure }));
}

/** Oldest first. */
export function driftTrend(store: Store) {
  return store
    .sql<{ at: number; drift: number; repaired: number }>(
      'SELECT at, drift, repaired FROM reconciliation ORDER BY rowid',
    )
    .all()
    .map((check) => ({ ...check, repaired: check.repaired === 1 }));
}

/** Without a session the desk is alone. Pending work is never touched. */
export async function reconcile(desk: Desk, mode: Mode, progress: Session['progress'], session?: Session) {
  const { store } = desk;
  if (session) {
    if (mode !== 'check') await retryUnreadable(session);
    await catchUp(session);
  }
  const kinds = [...store.kinds.values()];
  const total = kinds.reduce((sum, kind) => sum + store.count(kind), 0);
  let done = 0;
  const onPage = (count: number) => progress(Math.min((done += count), total), total);

  const findings: Finding[] = [];
  for (const kind of kinds) {
    let drift = await checkUnconfirmed(store, kind, mode, !session);
    if (session?.kinds.includes(kind)) drift += await checkConfirmed(session, kind, mode, onPage);
    else onPage(store.count(kind));
    await workOffBacklog(desk);
    findings.push({ kind: kind.name, index: null, drift }, ...(await checkIndexes(store, kind, mode, drift > 0)));
  }

  const drift = findings.reduce((sum, finding) => sum + finding.drift, 0);
  await store.write(({ now }) => {
    store.sql('INSERT INTO reconciliation VALUES (?, ?, ?)').run(now, drift, Number(mode !== 'check'));
    store.sql('DELETE FROM reconciliation WHERE rowid <= last_insert_rowid() - ?').run(KEPT_CHECKS);
  });
  return {
    drift,
    repaired: mode === 'check' ? 0 : drift,
    findings: findings.filter((finding) => finding.drift > 0),
    unreadable: unreadableRecords(store),
    oldestPendingAge: oldestPendingAge(store),
  };
}

/** A newer version of the app may be able to read them, or it was the desk's own row that stood in the way. */
async function retryUnreadable(session: Session): Promise<void> {
  const { store, kinds } = session;
  const wanted = new Map(kinds.map((kind) => [kind, headsOf(store, kind, unreadableOf(store, kind))]));
  for (const [kind, heads] of wanted) {
    const damaged = heads.filter(([id]) => readOrDamaged(store, kind, id) === DAMAGED);
    if (damaged.length > 0) await store.write(() => damaged.forEach(([id]) => clear(store, kind, id)));
  }
  await follow(session, planOf(wanted));
}
