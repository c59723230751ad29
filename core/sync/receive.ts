// Takes the server's state of a record onto the desk, beneath whatever the desk has not yet had confirmed.
import { deskAreas } from '../desk.ts';
import type { Failure } from '../refusal.ts';
import type { Fields, Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import {
  dropEntry,
  fieldsOnDesk,
  isSetAside,
  knownVersion,
  type OpenEntry,
  openEntriesOf,
  rewriteEntry,
  setTombstone,
  shownOf,
  withNotes,
} from './entries.ts';
import { noteLoss } from './measures.ts';
import { merge, mergeRecords, same, type State, STRANGERS, withValues } from './merge.ts';
import type { Remote } from './remote.ts';

export const mayWrite = (store: Store, { area }: Kind) => area === 'all' || store.setting(deskAreas).includes(area);

export const AREA_MISSING: Failure = { code: 'sync.areaMissing', params: {} };
const LOST_BY_SERVER: Failure = { code: 'sync.lostByServer', params: {} };

type Draft = Omit<OpenEntry, 'seq' | 'id'> & { seq?: number };

/** Sets a record's waiting entries aside as one, since each builds on the one before. */
export function refuseRecord(tx: Transaction, kind: Kind, record: string, reason: Failure): void {
  const { store } = tx;
  const [first, ...later] = openEntriesOf(store, kind, record).filter((entry) => !isSetAside(entry));
  if (!first) return;
  for (const entry of later) dropEntry(store, entry);
  const last = later.at(-1);
  const whole = last ? { ...first, after: last.after, restores: null } : first;
  rewriteEntry(store, kind, { ...whole, state: 'refused', reason: JSON.stringify(reason) });
}

export function noteUnreadable(tx: Transaction, kind: Kind, record: string, reason: Failure): void {
  tx.store.sql('INSERT OR REPLACE INTO unreadable VALUES (?, ?, ?)').run(kind.name, record, JSON.stringify(reason));
  refuseRecord(tx, kind, record, { code: 'sync.unreadable', params: {} });
}

/** Moves one entry onto the state `theirs`. */
function moved(kind: Kind, entry: OpenEntry, theirs: State, ancestor: State): OpenEntry {
  const sides = { ancestor, mine: entry.after, theirs };
  const { merged, clashes } = mergeRecords(kind, sides);
  const next = { ...entry, before: theirs, after: merged, ancestor: null };
  if (clashes.length > 0) {
    // The new ancestor is theirs but for the clashes, so that their other changes are not merged twice.
    const narrowed = same(ancestor, STRANGERS) ? STRANGERS : withValues(theirs, clashes, (clash) => clash.ancestor);
    return { ...next, state: 'conflict', reason: null, ancestor: narrowed };
  }
  if (same(merged, theirs)) return { ...next, state: 'confirmed', reason: null };
  return { ...next, state: entry.state === 'conflict' ? 'pending' : entry.state };
}

/** Moves a record's open entries onto the server's state. Those that build on a clash become part of it. */
function rebase(kind: Kind, open: OpenEntry[], remote: Remote, isStranger: boolean): OpenEntry[] {
  const ancestorOf = (entry: OpenEntry) =>
    isStranger ? STRANGERS : entry.state === 'conflict' ? entry.ancestor : entry.before;
  const aside = open.filter(isSetAside).map((entry) => {
    // A refusal says more than a conflict would, and no edit is merged into it.
    if (kind.merge !== 'fields' && entry.state === 'refused') {
      const ancestor = same(entry.before, remote.fields) ? entry.ancestor : (entry.before ?? entry.after);
      return { ...entry, before: remote.fields, ancestor };
    }
    return moved(kind, entry, remote.fields, ancestorOf(entry));
  });

  const waiting = open.filter((entry) => !isSetAside(entry));
  const chain: OpenEntry[] = [];
  for (const entry of waiting) {
    const previous = chain.at(-1);
    const theirs = previous ? previous.after : remote.fields;
    const ancestor = previous ? entry.before : ancestorOf(entry);
    if (remote.isOwn) {
      // The server amended this desk's own write, so nobody else is there to clash with.
      chain.push({ ...entry, before: theirs, after: merge(kind, { ancestor, mine: entry.after, theirs }).merged });
      continue;
    }
    const next = moved(kind, entry, theirs, ancestor);
    if (next.state === 'conflict') {
      const [first = entry] = waiting;
      const whole = { ...first, after: (waiting.at(-1) ?? entry).after };
      return [...aside, moved(kind, whole, remote.fields, ancestorOf(first))];
    }
    chain.push(next);
  }
  return [...aside, ...chain];
}

/** A change of the app's own, which makes the server's `before` into `after`. */
function entryFor(tx: Transaction, kind: Kind, record: string, before: State, after: State): Draft {
  const unsent = { state: 'pending', reason: null, settled_at: null, restores: null, ancestor: null } as const;
  return { ...unsent, kind: kind.name, record, base: 0, before, after, person: null, written_at: tx.now };
}

/** The entries of a record whose confirmed state the server has lost: first that state, then the work on top of it. */
function giveBack(tx: Transaction, kind: Kind, remote: Remote, lost: Lost, open: OpenEntry[]): Draft[] {
  const entry = { ...entryFor(tx, kind, remote.id, remote.fields, lost.fields), restores: lost.version };
  const [first] = open;
  if (!mayWrite(tx.store, kind)) {
    // It is kept in sight until a desk with its area gives it back.
    const kept: Draft = { ...entry, state: 'refused', reason: JSON.stringify(LOST_BY_SERVER) };
    return first ? open.map((each) => ({ ...each, before: remote.fields })) : lost.fields ? [kept] : [];
  }
  return [{ ...entry, seq: first && -Math.abs(first.seq) }, ...open];
}

interface Lost {
  version: number;
  fields: State;
}

/** What this desk last had confirmed of a record, and its work on top of that. */
function confirmedOf(store: Store, kind: Kind, record: string, open: OpenEntry[]): Lost & { work: OpenEntry[] } {
  const [first, ...rest] = open;
  const version = knownVersion(store, kind, record);
  if (first?.restores) return { version, fields: first.after, work: rest };
  return { version, fields: first ? first.before : fieldsOnDesk(store, kind, record), work: open };
}

function entriesAfter(tx: Transaction, kind: Kind, remote: Remote, open: OpenEntry[]): Draft[] {
  const { work, ...confirmed } = confirmedOf(tx.store, kind, remote.id, open);
  const isLostDeletion = remote.version === 0 && confirmed.version > 0;
  if (remote.lineage === 'follows' || (same(confirmed.fields, remote.fields) && !isLostDeletion)) {
    // Someone created and deleted what this desk is only now creating.
    const revives = !confirmed.fields && !remote.fields && remote.version !== confirmed.version && !remote.isOwn;
    return rebase(kind, work, remote, revives && remote.lineage === 'follows');
  }
  if (!open[0]?.restores && (confirmed.fields || remote.fields)) noteLoss(tx);
  if (remote.lineage !== 'diverged') {
    const [first] = open;
    // What the server has refused to take back is not offered again until a person says so.
    if (first?.restores && first.state === 'refused') return [{ ...first, before: remote.fields }, ...work];
    return giveBack(tx, kind, remote, confirmed, work);
  }

  // Written on the server since it lost what this desk knows: neither state may simply replace the other.
  if (work.length > 0 || !mayWrite(tx.store, kind)) return rebase(kind, work, remote, true);
  return rebase(kind, [entryFor(tx, kind, remote.id, STRANGERS, confirmed.fields) as OpenEntry], remote, true);
}

/** Stores what the server says of one record. Nothing of the desk's own is lost, and missing never means deleted. */
function receive(tx: Transaction, kind: Kind, remote: Remote): void {
  const { store } = tx;
  const { id, version, fields } = remote;
  const open = openEntriesOf(store, kind, id);
  // Its outcome is not known yet. When it is, the record is fetched again.
  if (open.some(({ state }) => state === 'sent')) return;
  if (remote.problem) return noteUnreadable(tx, kind, id, remote.problem);
  store.sql('DELETE FROM unreadable WHERE kind = ? AND record = ?').run(kind.name, id);
  if (!remote.held && !fields && open.length > 0) return refuseRecord(tx, kind, id, AREA_MISSING);

  const isPlain = open.length === 0 && (remote.lineage === 'follows' || (!fields && !remote.held));
  const entries = isPlain ? [] : entriesAfter(tx, kind, remote, open);
  for (const entry of open) dropEntry(store, entry);
  for (const entry of entries) {
    rewriteEntry(store, kind, { ...entry, base: version, settled_at: entry.state === 'confirmed' ? tx.now : null });
  }

  const stillOpen = entries.filter(({ state }) => state !== 'confirmed') as OpenEntry[];
  // A row that has left the set which desks hold is dropped, but it is not deleted.
  const shown = remote.held || stillOpen.length > 0 ? shownOf(kind, fields, stillOpen) : null;
  setTombstone(store, kind, id, remote.held && !fields ? version : 0);
  tx.adopt(kind, id, shown, version);
}

type Plain = Remote & { fields: Fields };

/** Nearly every record is simply a newer version of one that the desk has not touched, and needs none of the above. */
export function receiveAll(tx: Transaction, kind: Kind, remotes: Remote[]): void {
  const noted = withNotes(
    tx.store,
    kind,
    remotes.map(({ id }) => id),
  );
  const isPlain = (remote: Remote): remote is Plain =>
    remote.fields !== null && remote.held && remote.lineage === 'follows' && !remote.problem && !noted.has(remote.id);
  const added: Plain[] = [];
  for (const remote of remotes) {
    if (!isPlain(remote)) receive(tx, kind, remote);
    else if (remote.known > 0) tx.adopt(kind, remote.id, remote.fields, remote.version);
    else added.push(remote);
  }
  tx.adoptAll(kind, added);
}
