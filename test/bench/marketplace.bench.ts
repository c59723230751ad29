// A joined desk that holds 100,000 of a server's 1,000,000 listings, beside one with a tenth of each.
// There is no Redis, so every page is a query.
import { randomInt } from 'node:crypto';
import { DAY } from '#core/calendar.ts';
import { CATEGORIES } from '#core/marketplace/listing.ts';
import { setUpServer } from '#core/server/administration.ts';
import { interleave, report, scaled, summary } from '#test/support/bench.ts';
import { joinedDesk, openServer } from '#test/support/servers.ts';
import { openApp } from '#test/support/window.ts';
import { someDraft, someText, someWord, WORDS } from './workloads/marketplace.ts';

const TWO_FRAMES = 2000 / 60;
const DECISIONS = 100;
const began = Date.now();

const words = (count) =>
  Array(count).fill('($1::text[])[1 + floor(cardinality($1) * random() ^ 3)]').join(` || ' ' || `);

/** Loads the table bare, and has `server setup` put its indexes back. */
async function fill(server, size) {
  const indexes = await server.sql(
    `SELECT indexname FROM pg_indexes WHERE tablename = 'listing' AND indexname <> 'listing_pkey'`,
  );
  await server.sql(
    `DROP INDEX ${indexes.map(({ indexname }) => `public.${indexname}`).join()}; ALTER TABLE listing DISABLE TRIGGER USER`,
  );
  await server.sql(
    `INSERT INTO listing (id, key, row_version, seller, title, description, category, price, status, queued_at, posted_at, edited_at, touched_at)
     SELECT 'm-' || n, 'm-' || n, 1, 'seller-' || floor(random() * ${size / 5}), jsonb_build_object('en', ${words(4)}),
       jsonb_build_object('en', ${words(20)}), ($2::text[])[1 + n % cardinality($2)], 1000 * (1 + floor(random() * 500)),
       CASE WHEN waits THEN 'pending' ELSE 'approved' END, CASE WHEN waits THEN at END, at, at, at
     FROM generate_series(1, ${size}) n, LATERAL (SELECT n <= ${Math.max(2 * DECISIONS, size / 200)} AS waits,
       ${began} - CASE WHEN n <= ${size / 10} THEN 0 ELSE ${31 * DAY} END - n::bigint * ${50 * DAY} / ${size} AS at) age`,
    [WORDS, CATEGORIES],
  );
  await server.sql(`ALTER TABLE listing ENABLE TRIGGER USER;
    INSERT INTO popularity (kind, record, views, likes) SELECT 'listing', id, 1 + floor(500 * random() ^ 4), 0 FROM listing WHERE random() < 0.02`);
  await server.sql(`ALTER DATABASE ${server.database} SET maintenance_work_mem = '512MB'`);
  await setUpServer({ postgres: server.postgres }, server.areas);
  await server.sql('VACUUM ANALYZE listing, popularity');
}

async function marketOf(size) {
  const server = await openServer();
  await fill(server, size);
  const desk = await joinedDesk(server, ['review']);
  await desk.sync();
  await desk.call('marketplace.screen');
  return { ...desk, server, size };
}

const [large, small] = await Promise.all([marketOf(scaled(1_000_000)), marketOf(scaled(100_000))]);
const note = `${large.size} listings on the server, against ${small.size}`;

const page =
  (order, after) =>
  async ({ call }) => {
    const { source, cards } = await call('marketplace.browse', {
      order,
      category: CATEGORIES[randomInt(CATEGORIES.length)],
      after: after?.(),
    });
    if (source !== 'server' || cards.length === 0) throw new Error(`The server gave no page by ${order}`);
  };
const LOOK_UPS = {
  'page-newest': page('newest'),
  'page-deep': page('newest', () => [0, began - randomInt(35 * DAY, 70 * DAY), '']),
  'page-price': page('cheapest', () => [0, 1000 * randomInt(400), '']),
  'page-popular': page('popular'),
  queue: ({ call }) => call('marketplace.queue', {}),
  'search-one-word': ({ call }) => call('marketplace.search', { query: someWord(), language: 'en' }),
  'search-two-words': ({ call }) => call('marketplace.search', { query: someText(2), language: 'en' }),
  'duplicate-flags': ({ call, size }) => call('marketplace.inspect', { key: `m-${randomInt(1, size / 10)}` }),
  'double-post': ({ call, size }) => call('marketplace.post', someDraft(size / 5)),
};
for (const [name, work] of Object.entries(LOOK_UPS)) {
  const { ours, peer } = await interleave({ ours: () => work(large), peer: () => work(small) }, { rounds: 40 });
  report({ name: `marketplace-${name}`, ours: ours.median, peer: peer.median, goal: 0.5, note });
}

/** From the key's own timestamp until the frame with the next listing has been painted. */
function timeDecisions() {
  const shown = () => document.querySelector('[data-listing]')?.dataset.listing;
  const timeOne = ({ timeStamp }) => {
    const before = shown();
    const look = () =>
      shown() === before
        ? requestAnimationFrame(look)
        : scheduler.postTask(() => window.painted.push(performance.now() - timeStamp), { priority: 'user-blocking' });
    requestAnimationFrame(look);
  };
  window.painted = [];
  addEventListener('keydown', timeOne, true);
}

async function review({ host, folder }) {
  await host.close();
  const app = await openApp(folder);
  await app.goTo('listings');
  await app.goTo('review');
  await app.page.locator('[data-listing]').waitFor();
  await app.page.evaluate(timeDecisions);
  for (let count = 0; count < DECISIONS; count++) {
    await app.page.keyboard.press('a');
    // Faster than anyone can read a listing.
    await app.page.waitForTimeout(120);
  }
  const painted = await app.page.evaluate(() => window.painted);
  const processes = await app.electron.evaluate((electron) => electron.app.getAppMetrics());
  await app.close();
  return { ...summary(painted), memory: processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024 };
}

const [atLarge, atSmall] = [await review(large), await review(small)];
report({ name: 'marketplace-decision', ours: atLarge.p95, peer: TWO_FRAMES, goal: 1, note: 'p95, against two frames' });
report({ name: 'marketplace-memory', ours: atLarge.memory, peer: atSmall.memory, unit: 'MB', goal: 1 / 1.2, note });
for (const { server } of [large, small]) await server.close();
