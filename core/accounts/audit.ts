import { MINUTE } from '../calendar.ts';
import type { Context } from '../operation.ts';
import { joinedAs } from '../server/membership.ts';
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { account, audit, type AuditAction, erasure } from './kinds.ts';

/** Autosave and self-refreshing screens repeat one deed many times. Within this time it is recorded once. */
const ONE_SITTING = 10 * MINUTE;
const REPEATING: readonly AuditAction[] = ['update', 'view'];

const IDS_PER_ENTRY = 1000;
/** An import of prices is told by its count and its first few ids. Personal records are all named. */
const IDS_OF_BULK = 20;

interface Deed {
  action: AuditAction;
  /** The name of a kind, or `desk`. */
  kind: string;
  records: readonly string[];
}

function isRepeat(store: Store, person: string, { action, kind, records }: Deed): boolean {
  if (!REPEATING.includes(action)) return false;
  const now = store.clock();
  const recent = 'WHERE record = ? AND at BETWEEN ? AND ? AND (person, action, kind, count) = (?, ?, ?, ?)';
  return store
    .find(audit, recent, records[0], now - ONE_SITTING, now, person, action, kind, records.length)
    .some((entry) => entry.records.every((id, place) => id === records[place]));
}

/** Adds to the audit trail, in the name of the transaction's author. */
export function recordDeed(tx: Transaction, action: AuditAction, kind = 'desk', records: readonly string[] = []): void {
  const { store, author, now } = tx;
  const person = author.person ?? 'app';
  if (isRepeat(store, person, { action, kind, records })) return;
  const deed = { at: now, desk: store.setting(joinedAs) ?? '', person, action, kind };
  if (!store.kinds.get(kind)?.personal.length) {
    tx.put(audit, { ...deed, count: records.length, records: records.slice(0, IDS_OF_BULK) });
    return;
  }
  for (let from = 0; from < records.length; from += IDS_PER_ENTRY) {
    const some = records.slice(from, from + IDS_PER_ENTRY);
    tx.put(audit, { ...deed, count: some.length, records: some });
  }
}

/** An erasure has an entry of its own, and of the app's bookkeeping only accounts are anyone's doing. */
const isOfNote = ({ name, quiet }: Kind) => (quiet ? name === account.name : name !== erasure.name);

/** Records what a transaction changed: one entry for each kind and action. */
export function recordChanges(tx: Transaction): void {
  const changes = tx.changes.filter(({ kind }) => isOfNote(kind));
  for (const [name, ofKind] of Map.groupBy(changes, ({ kind }) => kind.name)) {
    for (const [action, alike] of Map.groupBy(ofKind, (change) => change.action)) {
      recordDeed(tx, action, name, [...new Set(alike.map(({ id }) => id))]);
    }
  }
}

/** Records that personal data was shown, printed or exported. Await it before handing the data over. */
export async function recordAccess(
  { store, person, write }: Pick<Context, 'store' | 'person' | 'write'>,
  action: 'view' | 'print' | 'export',
  kind: Kind<unknown>,
  ids: string | readonly string[],
): Promise<void> {
  // What is read here must not make the caller's screen refresh whenever the trail grows.
  await store.topics.watching(new Set(), async () => {
    const records = [ids].flat().filter((id) => !store.isSample(kind, id));
    if (records.length === 0 || isRepeat(store, person.id, { action, kind: kind.name, records })) return;
    await write((tx) => recordDeed(tx, action, kind.name, records));
  });
}
