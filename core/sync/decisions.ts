// What a person sees of the write-log, and decides about the entries that were set aside.
import { z } from 'zod';
import { type Context, operation } from '../operation.ts';
import type { Permission } from '../permissions.ts';
import { type Failure, Refusal } from '../refusal.ts';
import { type Fields, idOf, KEY_SEPARATOR, type Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { ENTRIES, type Entry } from '../store/write-log.ts';
import {
  dropEntry,
  IS_WAITING,
  isSetAside,
  type OpenEntry,
  openEntriesOf,
  rewriteEntry,
  shownOf,
  unpackEntry,
} from './entries.ts';
import { cursor } from './measures.ts';
import { type Clash, mergeRecords, same, type State, STRANGERS, withValues } from './merge.ts';
import { mayWrite } from './receive.ts';
import { IS_NOT_QUIET, namesOfQuietKinds } from './status.ts';

const PERMISSIONS = {
  counter: 'manage',
  advising: 'advise',
  guides: 'edit',
  review: 'review',
  admin: 'administer',
  all: 'own',
} as const satisfies Record<Kind['area'], Permission>;

const LISTS = { pending: IS_WAITING, refused: `state = 'refused'`, conflict: `state = 'conflict'` };

/** An owner decides also about work in an area that the desk has lost. Counter staff decide about their own work. */
function mayDecide({ may, person }: Context, kind: Kind, entry: Pick<Entry, 'person'>): boolean {
  const isOwnWork = entry.person === person.id && (kind.area === 'all' || (kind.area === 'counter' && may('serve')));
  return may('own') || may(PERMISSIONS[kind.area]) || isOwnWork;
}

/** Entries are named by `seq`, since their ids change whenever their content does. */
function entryAt(context: Context, seq: number): { kind: Kind; entry: OpenEntry } {
  const { store } = context;
  const found = store.sql<Entry>(`SELECT * FROM ${ENTRIES} WHERE seq = ? AND state <> 'confirmed'`).get(seq);
  const kind = found && store.kinds.get(found.kind);
  if (!found || !kind) throw new Refusal('sync.alreadySettled');
  if (!mayDecide(context, kind, found)) throw new Refusal('common.notAllowed');
  return { kind, entry: unpackEntry(store, found) };
}

function setAsideAt(context: Context, seq: number) {
  const found = entryAt(context, seq);
  if (!isSetAside(found.entry)) throw new Refusal('sync.alreadySettled');
  return found;
}

/**
 * A change to a strict record holds only for the state that its writer saw. Once that has moved on, sending it would
 * undo what came between. Where the server has lost what this desk knows, a person must be free to choose.
 */
function isOvertaken(store: Store, kind: Kind, entry: OpenEntry): boolean {
  if (kind.merge !== 'strict' || entry.restores !== null || !isSetAside(entry)) return false;
  if (entry.state === 'conflict') return !same(entry.ancestor, STRANGERS);
  return entry.ancestor !== null || openEntriesOf(store, kind, entry.record).at(-1)?.seq !== entry.seq;
}

/** A record that is shown, by its kind and id. */
type Shown = [kind: Kind, id: string];

async function noteAccess(context: Context, action: 'view' | 'export', shown: Shown[]) {
  for (const [kind, ofKind] of Map.groupBy(shown, ([each]) => each)) {
    if (kind.personal.length === 0) continue;
    const records = [...new Set(ofKind.map(([, id]) => id))];
    for (const each of context.host.areas) await each.onAccess?.(context, action, kind, records);
  }
}

/** The person whom a record is, or is about. Nobody can choose between two visa dates without knowing whose they are. */
function personOf({ store }: Context, kind: Kind, { record, before, after }: OpenEntry) {
  const fields = after ?? before ?? {};
  if (kind.person) return { name: kind.person.nameOf({ ...fields, id: record }), shown: [kind, record] as Shown };
  if (!kind.belongsTo || kind.belongsTo.kept) return undefined;
  const of = store.kinds.get(kind.belongsTo.kind);
  const found = of && store.get(of, String(fields[kind.belongsTo.field]));
  return found && of.person && { name: of.person.nameOf(found), shown: [of, found.id] as Shown };
}

/** What tells a record from the others of its kind, and is not personal. */
function labelOf(kind: Kind, { record, before, after }: OpenEntry): string {
  const fields = after ?? before ?? {};
  if (kind.key.length > 0) return record.replaceAll(KEY_SEPARATOR, ' · ');
  const named = ['number', 'name', 'title'].find(
    (field) => !kind.personal.includes(field) && typeof fields[field] === 'string',
  );
  return named ? String(fields[named]) : record.slice(0, 8);
}

function summaryOf(store: Store, kind: Kind, entry: OpenEntry) {
  const { seq, record, state, before, after } = entry;
  return {
    seq,
    kind: kind.name,
    record,
    label: labelOf(kind, entry),
    state,
    action: after === null ? ('delete' as const) : before === null ? ('create' as const) : ('update' as const),
    fields: before && after ? Object.keys(kind.schema.shape).filter((field) => !same(before[field], after[field])) : [],
    reason: entry.reason === null ? null : (JSON.parse(entry.reason) as Failure),
    /** It gives the server back what it has lost. */
    givesBack: entry.restores !== null,
    /** It can only be given up. */
    overtaken: isOvertaken(store, kind, entry),
    writtenAt: entry.written_at,
  };
}

/** A conflict that an edit has since removed leaves one choice all the same: to send the record or to drop it. */
function clashesOf(kind: Kind, { ancestor, after: mine, before: theirs }: OpenEntry): Clash[] {
  const { clashes } = mergeRecords(kind, { ancestor, mine, theirs });
  return clashes.length > 0 ? clashes : [{ path: [], ancestor, mine, theirs }];
}

/** Takes an entry off the log and, if `instead` is given, writes that as a new change by the person who decided. */
function replace(tx: Transaction, kind: Kind, entry: OpenEntry, instead?: State): void {
  const { store } = tx;
  const { record, before, base } = entry;
  if (instead && kind.key.length > 0 && idOf(kind, kind.schema.parse(instead)) !== record) {
    throw new Refusal('sync.keyChanged');
  }
  if (instead !== undefined && isOvertaken(store, kind, entry)) throw new Refusal('sync.overtaken');
  dropEntry(store, entry);
  const others = openEntriesOf(store, kind, record);
  if (entry.restores && others[0]) rewriteEntry(store, kind, Object.assign(others[0], { before }));
  tx.adopt(kind, record, shownOf(kind, before, others), base);
  if (instead === null) tx.remove(kind, record);
  else if (instead) tx.put(kind, { ...instead, id: record });
  // What is left of the record may be something that this desk should not hold.
  if (!mayWrite(store, kind) && store.setting(cursor)) tx.set(cursor, { life: '', snapshot: '' });
}

const bySeq = z.object({ seq: z.int() });

/** Without `seqs`, every refused entry that this person may decide about. */
const someRefused = z.object({ seqs: z.array(z.int()).optional() });

function chosen(context: Context, seqs?: number[]) {
  const { store } = context;
  const all = () =>
    store
      .sql<Pick<Entry, 'seq' | 'kind' | 'person'>>(`SELECT seq, kind, person FROM write_log WHERE state = 'refused'`)
      .all()
      .filter((entry) => store.kinds.has(entry.kind) && mayDecide(context, store.kinds.get(entry.kind) as Kind, entry))
      .map(({ seq }) => seq);
  return (seqs ?? all()).map((seq) => setAsideAt(context, seq));
}

const choice = z.union([z.enum(['mine', 'theirs']), z.object({ value: z.unknown() })]);

export const decisions = {
  /** A page of the entries in one state, oldest first. */
  entries: operation({
    input: z.object({
      state: z.enum(['pending', 'refused', 'conflict']),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(200).default(50),
    }),
    permission: 'signedIn',
    async run({ state, offset, limit }, context) {
      const { store } = context;
      const quiet = state === 'pending' ? namesOfQuietKinds(store) : '[]';
      const page = `SELECT * FROM ${ENTRIES} WHERE ${LISTS[state]} AND ${IS_NOT_QUIET} ORDER BY state, seq LIMIT ? OFFSET ?`;
      const shown: Shown[] = [];
      const entries = store
        .sql<Entry>(page)
        .all(quiet, limit, offset)
        .flatMap((entry) => {
          const kind = store.kinds.get(entry.kind);
          if (!kind) return [];
          const open = unpackEntry(store, entry);
          const summary = summaryOf(store, kind, open);
          if (!mayDecide(context, kind, entry)) return { ...summary, label: '', mayDecide: false };
          const person = personOf(context, kind, open);
          if (person) shown.push(person.shown);
          return { ...summary, label: person?.name || summary.label, mayDecide: true };
        });
      await noteAccess(context, 'view', shown);
      return entries;
    },
  }),

  /** One entry with both records. Hand `id` back with a decision, which is refused if either has changed since. */
  entry: operation({
    input: bySeq,
    permission: 'signedIn',
    async run({ seq }, context) {
      const { kind, entry } = entryAt(context, seq);
      const person = personOf(context, kind, entry);
      await noteAccess(context, 'view', [[kind, entry.record], ...(person ? [person.shown] : [])]);
      const summary = summaryOf(context.store, kind, entry);
      const clashes = entry.state === 'conflict' ? clashesOf(kind, entry) : [];
      return {
        ...summary,
        label: person?.name || summary.label,
        id: entry.id,
        mine: entry.after,
        theirs: entry.before,
        clashes,
      };
    },
  }),

  /** Settles a conflict with one choice for each of its clashes, in their order. */
  resolve: operation({
    input: bySeq.extend({ id: z.string(), choices: z.array(choice) }),
    permission: 'signedIn',
    run: ({ seq, id, choices }, context) =>
      context.write((tx) => {
        const { kind, entry } = setAsideAt(context, seq);
        const clashes = clashesOf(kind, entry);
        if (entry.id !== id || choices.length !== clashes.length) throw new Refusal('sync.changedAgain');
        const resolved = withValues(entry.after, clashes, (clash, index) => {
          const picked = choices[index] ?? 'mine';
          return typeof picked === 'string' ? clash[picked] : picked.value;
        });
        replace(tx, kind, entry, same(resolved, entry.before) ? undefined : resolved);
      }),
  }),

  /** Sends a refused entry again with some of its fields changed. */
  edit: operation({
    input: bySeq.extend({ fields: z.record(z.string(), z.unknown()) }),
    permission: 'signedIn',
    run: ({ seq, fields }, context) =>
      context.write((tx) => {
        const { kind, entry } = setAsideAt(context, seq);
        replace(tx, kind, entry, { ...(entry.after ?? entry.before), ...fields } as Fields);
      }),
  }),

  retry: operation({
    input: someRefused,
    permission: 'signedIn',
    background: true,
    run: ({ seqs }, context) =>
      context.write((tx) => {
        for (const { kind, entry } of chosen(context, seqs)) {
          if (entry.state !== 'refused') continue;
          if (isOvertaken(tx.store, kind, entry)) {
            // Trying all again passes over it.
            if (seqs) throw new Refusal('sync.overtaken');
          } else if (openEntriesOf(tx.store, kind, entry.record).length > 1) {
            replace(tx, kind, entry, entry.after);
          } else {
            rewriteEntry(tx.store, kind, { ...entry, state: 'pending', reason: null });
            tx.adopt(kind, entry.record, entry.after, entry.base);
          }
        }
      }),
  }),

  /** Gives up this desk's change, and goes back to the server's record. */
  discard: operation({
    input: someRefused,
    permission: 'signedIn',
    background: true,
    run: ({ seqs }, context) =>
      context.write((tx) => {
        for (const { kind, entry } of chosen(context, seqs)) replace(tx, kind, entry);
      }),
  }),

  /** The entries as JSON Lines, to keep before discarding them. */
  export: operation({
    input: someRefused,
    permission: 'signedIn',
    background: true,
    async run({ seqs }, context) {
      const entries = chosen(context, seqs);
      await noteAccess(
        context,
        'export',
        entries.map(({ kind, entry }) => [kind, entry.record]),
      );
      const lines = entries.map(({ kind, entry }) => {
        const { action, reason, writtenAt } = summaryOf(context.store, kind, entry);
        const at = new Date(writtenAt).toISOString();
        return `${JSON.stringify({ kind: kind.name, id: entry.record, action, at, reason, record: entry.after })}\n`;
      });
      return { name: `changgu-unsent-${context.today}.jsonl`, bytes: new TextEncoder().encode(lines.join('')) };
    },
  }),
};
