// Only the marker is logged. Every desk, and the server, removes the person upon seeing it.
import { MINUTE } from '../../calendar.ts';
import { unfinishedJobs } from '../../jobs.ts';
import { Refusal } from '../../refusal.ts';
import { idOf, type Kind } from '../../store/kind.ts';
import type { Store } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import { ENTRIES, type Entry } from '../../store/write-log.ts';
import { draftsOn } from '../../workplace/drafts.ts';
import { removeAttachments, unnamedAttachments } from '../attachments.ts';
import { recordDeed } from '../audit.ts';
import { type Erasure, erasure } from '../kinds.ts';
import { type Belongings, belongingsOf, recordsAbout } from './people.ts';
import { keptAt } from './retention.ts';

/** A file attached within this time may be on its way into someone else's record. */
const JUST_ATTACHED = MINUTE;

/** The states of a record that an entry of the write-log holds. */
function statesIn<Data>(store: Store, kind: Kind<Data>, { before, after }: Pick<Entry, 'before' | 'after'>) {
  return [before, after].flatMap((packed) => (packed === null ? [] : [store.codec.unpack<Data>(kind.name, packed)]));
}

/** The ids of the records about these people, with those that were deleted but still lie in the write-log. */
function idsAbout(store: Store, belongings: Belongings, people: ReadonlySet<unknown>): string[] {
  const { of, field } = belongings;
  const deleted = store
    .sql<Entry>(`SELECT * FROM ${ENTRIES} WHERE kind = ? AND record NOT IN (SELECT id FROM "${of.name}")`)
    .all(of.name)
    .filter((entry) => statesIn(store, of, entry).some((state) => people.has(state[field])));
  const present = [...people].flatMap((person) => recordsAbout(store, belongings, String(person)));
  return [...present.map(({ id }) => id), ...deleted.map(({ record }) => record)];
}

/** Drops a record and its past, and gives the attachments that either named. */
function dropRecord(tx: Transaction, kind: Kind, id: string): string[] {
  const { store } = tx;
  const past = store
    .sql<Entry>(`SELECT before, after FROM ${ENTRIES} WHERE kind = ? AND record = ?`)
    .all(kind.name, id)
    .flatMap((entry) => statesIn(store, kind, entry));
  const present = store.find(kind, 'WHERE id = ?', id);
  store.sql('DELETE FROM write_log WHERE kind = ? AND record = ?').run(kind.name, id);
  tx.adopt(kind, id, null);
  return [...past, ...present].flatMap((state) => kind.attachments?.(state) ?? []);
}

function purge(tx: Transaction, kind: Kind, people: string[]): void {
  const { store } = tx;
  const doomed = new Map([[kind, people]]);
  for (const each of belongingsOf(store, kind.name)) {
    if (!each.kept) doomed.set(each.of, idsAbout(store, each, new Set(people)));
  }
  const theirs = new Set([...doomed].flatMap(([of, ids]) => ids.flatMap((id) => dropRecord(tx, of, id))));

  const ids = [...doomed.values()].flat();
  const mentions = (text: string) => ids.some((id) => text.includes(id));
  for (const { draft, text } of draftsOn(store)) if (mentions(text)) tx.set(draft, undefined);
  for (const { id, input = null } of unfinishedJobs(store)) {
    if (mentions(JSON.stringify(input))) store.sql('DELETE FROM job WHERE id = ?').run(id);
  }
  for (const id of people) tx.set(keptAt(id), undefined);

  // A photo that was replaced is named by nothing any more, so nothing says whose it was.
  const loose = unnamedAttachments(store, doomed.keys());
  removeAttachments(
    store,
    loose.filter(({ hash, storedAt }) => theirs.has(hash) || storedAt < tx.now - JUST_ATTACHED),
  );
}

/** Removes from this desk all that is left of the people whom these markers name. */
function applyErasures(tx: Transaction, markers: readonly Erasure[]): void {
  for (const [name, ofKind] of Map.groupBy(markers, ({ kind }) => kind)) {
    const kind = tx.store.kinds.get(name);
    if (kind?.person) purge(tx, kind, [...new Set(ofKind.map(({ record }) => record))]);
  }
}

export function erase(tx: Transaction, kind: Kind, ids: readonly string[]): void {
  for (const record of ids) tx.put(erasure, { kind: kind.name, record });
  recordDeed(tx, 'erase', kind.name, ids);
}

/** The marker that a record falls under, if any. */
function markerOver(store: Store, kind: Kind, id: string): Erasure | undefined {
  const { person, belongsTo, name } = kind;
  if (name === erasure.name) return store.get(erasure, id);
  if (person) return store.get(erasure, idOf(erasure, { kind: name, record: id }));
  if (!belongsTo || belongsTo.kept) return undefined;
  const record = store.value<string>(`SELECT data ->> ? FROM "${name}" WHERE id = ?`, belongsTo.field, id);
  return store.get(erasure, idOf(erasure, { kind: belongsTo.kind, record }));
}

/** Run before each commit: a new marker takes effect, and nothing, typed here or pulled, brings a person back. */
export function upholdErasures(tx: Transaction): void {
  const { store, changes, adopted } = tx;
  const touched = [...changes, ...adopted].filter(
    ({ kind }) => kind.person ?? kind.belongsTo ?? kind.name === erasure.name,
  );
  if (touched.length === 0 || !store.value('SELECT 1 FROM erasure')) return;
  if (changes.some(({ kind, id }) => kind.name !== erasure.name && markerOver(store, kind, id))) {
    throw new Refusal('accounts.erased');
  }
  applyErasures(
    tx,
    touched.flatMap(({ kind, id }) => markerOver(store, kind, id) ?? []),
  );
}
