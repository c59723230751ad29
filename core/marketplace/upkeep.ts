// What goes on by itself while the app is open.
import { DAY, HOUR } from '../calendar.ts';
import type { Desk } from '../desk.ts';
import { THE_APP } from '../host.ts';
import { nothing, operation } from '../operation.ts';
import { askServer, isJoined } from '../server/membership.ts';
import { listing as listingKind } from './kinds.ts';
import { EXPIRES_DAYS } from './listing.ts';
import { developAhead } from './photos.ts';
import { screen, screenAgainstServer, screenAll, unscreenedCount } from './screening.ts';
import { closed } from './states.ts';

/** More than this are screened in a worker. */
const FEW = 100;
const FEW_PAGES = 5;
const PERIOD_MS = 2000;

export const upkeep = {
  screen: operation({
    input: nothing,
    permission: 'review',
    background: true,
    run: (_, context) => screenAll(context),
  }),

  /** A joined desk leaves it to the server's clock. */
  expire: operation({
    input: nothing,
    permission: 'review',
    async run(_, { desk, store, now, write }) {
      if (isJoined(store)) return void (await askServer(desk, 'SELECT changgu.expire_listings()', [], 20_000));
      const stale = `WHERE open = 1 AND posted_at < :before AND NOT sample
        AND data ->> 'touchedAt' < :before AND data ->> 'queuedAt' IS NULL LIMIT 200`;
      await write((tx) => {
        const listings = store.find(listingKind, stale, { before: now - EXPIRES_DAYS * DAY });
        for (const listing of listings) tx.put(listingKind, closed(listing, 'expired', now));
      });
    },
  }),
};

export function startUpkeep(desk: Desk): void {
  const { host, store } = desk;
  const reviews = () => desk.permissions(THE_APP).includes('review');
  desk.every(HOUR, () => reviews() && host.call('marketplace.expire', undefined, { person: THE_APP }));
  desk.every(PERIOD_MS, async () => {
    if (!reviews()) return;
    if (unscreenedCount(store) > FEW) await host.call('marketplace.screen', undefined, { person: THE_APP });
    else await screen(host.context());
    await screenAgainstServer(host.context(), FEW_PAGES);
    await developAhead(host.context());
  });
}
