import { type Desk, deskAreas } from '../desk.ts';
import { isJoined, joinedAs } from '../server/membership.ts';
import type { Store } from '../store/store.ts';
import type { EntryState } from '../store/write-log.ts';
import { contactOf } from './contact.ts';
import { IS_OPEN, IS_WAITING } from './entries.ts';
import { cursor, lag, serverLoss } from './measures.ts';

export type RecordState = 'saved' | 'syncing' | 'confirmed' | 'refused' | 'conflict';

/** A kind that is only the app's own bookkeeping is left out, so that one change by a person counts as one. */
export const namesOfQuietKinds = (store: Store) =>
  JSON.stringify([...store.kinds.values()].filter(({ quiet }) => quiet).map(({ name }) => name));

export const IS_NOT_QUIET = '+kind NOT IN (SELECT value FROM json_each(?))';

export function oldestPendingAge(store: Store): number | null {
  const written = store.value<number | null>(
    `SELECT min(written_at) FROM write_log WHERE seq IN (
       (SELECT min(seq) FROM write_log WHERE state = 'pending'), (SELECT min(seq) FROM write_log WHERE state = 'sent'))`,
  );
  return written == null || !isJoined(store) ? null : Math.max(0, store.clock() - written);
}

/** On a desk that is alone every change ever made is pending, and a screen must not count them after each save. */
export function statusOf(desk: Desk, countsPending = isJoined(desk.store)) {
  const { store } = desk;
  const count = (condition: string, ...params: unknown[]) =>
    store.value<number>(`SELECT count(*) FROM write_log WHERE ${condition}`, ...params) ?? 0;
  return {
    pending: countsPending ? count(`${IS_WAITING} AND ${IS_NOT_QUIET}`, namesOfQuietKinds(store)) : 0,
    refused: count(`state = 'refused'`),
    conflicts: count(`state = 'conflict'`),
    ...contactOf(desk),
    name: store.setting(joinedAs),
    areas: store.setting(deskAreas),
    /** The first download has not finished. */
    isDownloading: isJoined(store) && store.setting(cursor) === null,
    /** These two are in milliseconds. */
    lag: store.setting(lag),
    oldestPendingAge: oldestPendingAge(store),
    /** When this was read, so that a screen can let that age run on. */
    asOf: store.clock(),
    serverLoss: store.setting(serverLoss),
  };
}

export type Status = ReturnType<typeof statusOf>;

const WORST_FIRST: EntryState[] = ['conflict', 'refused', 'sent', 'pending'];

/** `saved` means on this desk only: it is alone or offline, or the record is a sample. */
export function recordStates(desk: Desk, kind: string, ids: string[]): Record<string, RecordState> {
  const { store } = desk;
  const waiting = contactOf(desk).server === 'online' ? 'syncing' : 'saved';
  const stateOf = (id: string): RecordState => {
    const open = store.values<EntryState>(
      `SELECT state FROM write_log WHERE kind = ? AND record = ? AND +${IS_OPEN}`,
      kind,
      id,
    );
    const worst = WORST_FIRST.find((state) => open.includes(state));
    if (worst) return worst === 'conflict' || worst === 'refused' ? worst : waiting;
    return store.value(`SELECT version FROM "${kind}" WHERE id = ?`, id) ? 'confirmed' : 'saved';
  };
  return store.kinds.has(kind) ? Object.fromEntries(ids.map((id) => [id, stateOf(id)])) : {};
}
