// Works through the listings that have changed since they were last screened.
import { createHash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Context } from '../operation.ts';
import { isJoined } from '../server/membership.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import { listing as listingKind } from './kinds.ts';
import { possibleOriginals } from './remote.ts';
import { type ReadyRule, rulesOf } from './rulebook.ts';
import { Screener } from './screener.ts';

/** A slice holds the desk's one writer, so it is short enough for a decision not to be felt waiting. */
const SLICE_MS = 20;
const SLICE_ROWS = 500;
const ASKED_AT_ONCE = 20;

/** The rules by which the queue was last ordered, as a hash. */
const screenedBy = setting('marketplace.screenedBy', '');

const hashes = new WeakMap<ReadyRule[], string>();

function hashOf(rules: ReadyRule[]): string {
  if (!hashes.has(rules)) hashes.set(rules, createHash('sha256').update(JSON.stringify(rules)).digest('base64'));
  return hashes.get(rules)!;
}

export const unscreenedCount = (store: Store) => store.value<number>('SELECT count(*) FROM listing_unscreened') ?? 0;

/** Screens what waits, or only so many slices of it. A change to the rules sends the whole queue through again. */
export async function screen(context: Context, slices = Infinity): Promise<void> {
  const { store, progress } = context;
  const rules = rulesOf(context);
  if (store.setting(screenedBy) !== hashOf(rules)) {
    await store.write((tx) => {
      store.sql('INSERT OR IGNORE INTO listing_unscreened SELECT row FROM listing_queue').run();
      tx.set(screenedBy, hashOf(rules));
    });
  }

  const total = unscreenedCount(store);
  for (let done = 0, slice = 0; done < total && slice < slices; slice++) {
    if (slice > 0) await yieldToOthers();
    progress(done, total);
    const count = await store.write(() => screenSlice(store, new Screener(store, rules)));
    if (count === 0) return;
    done += count;
  }
}

function screenSlice(store: Store, screener: Screener): number {
  const deadline = performance.now() + SLICE_MS;
  let count = 0;
  for (const row of store.values<number>('SELECT row FROM listing_unscreened ORDER BY row LIMIT ?', SLICE_ROWS)) {
    screener.screen(row);
    count++;
    if (performance.now() > deadline) break;
  }
  return count;
}

/** Asks the server which listings of the queue repeat one that no desk holds, or asks about only so many pages of it. */
export async function screenAgainstServer(context: Context, pages = Infinity): Promise<void> {
  const { desk, store } = context;
  const unasked = `JOIN listing_queue queue USING (row) WHERE NOT asked ORDER BY turn LIMIT ${ASKED_AT_ONCE}`;
  for (let page = 0; page < pages && isJoined(store); page++) {
    const listings = store.find(listingKind, unasked);
    const originals = listings.length > 0 && (await possibleOriginals(desk, listings));
    if (!originals) return;
    await store.write(() => {
      const screener = new Screener(store, rulesOf(context));
      for (const { key, edition } of listings) {
        // One that has changed meanwhile is asked about again.
        const row = store.value<number>(
          `SELECT row FROM listing WHERE id = ? AND data ->> 'edition' = ?`,
          key,
          edition,
        );
        if (!row) continue;
        const answer = originals.get(key) ?? [];
        if (answer.length + screener.repeatedElsewhere(row).length > 0) screener.screen(row, answer);
        else store.sql('UPDATE listing_queue SET asked = 1 WHERE row = ?').run(row);
      }
    });
    context.progress(0, 1);
  }
}

/** Screens all that waits, on this desk and then against the server. */
export async function screenAll(context: Context): Promise<void> {
  await screen(context);
  await screenAgainstServer(context);
}
