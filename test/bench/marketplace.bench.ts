// A joined desk that holds 100,000 of a server's 1,000,000 listings, beside one with a tenth of each.
// There is no Redis, so every page is a query.
import { randomInt } from 'node:crypto';
import { DAY } from '#core/calendar.ts';
import { listing } from '#core/marketplace/kinds.ts';
import { CATEGORIES } from '#core/marketplace/listing.ts';
import { interleave, report, scaled, summary } from '#test/support/bench.ts';
import { fillServer, someDraft, someWord } from '#test/support/many-listings.ts';
import { joinedDesk, openServer } from '#test/support/servers.ts';
import { openApp } from '#test/support/window.ts';

const TWO_FRAMES = 2000 / 60;
const DECISIONS = 100;
const began = Date.now();

async function marketOf(size) {
  const server = await openServer();
  await fillServer(server, size, Math.max(2 * DECISIONS, Math.ceil(size / 200)));
  const desk = await joinedDesk(server, ['review']);
  await desk.sync();
  await desk.call('sync.index');
  await desk.call('marketplace.screen');
  const held = desk.store.count(listing);
  if (held < size / 10) throw new Error(`The desk holds only ${held} of ${size} listings`);
  return { ...desk, server, size };
}

const [large, small] = await Promise.all([marketOf(scaled(1_000_000)), marketOf(scaled(100_000))]);
const note = `${large.size} listings on the server, against ${small.size}`;

const page =
  (order, after?, held = false) =>
  async ({ call }, round) => {
    const category = CATEGORIES[round % CATEGORIES.length];
    const { source, cards } = await call('marketplace.browse', { order, category, after: after?.(), held });
    if (source !== (held ? 'desk' : 'server') || cards.length === 0) throw new Error(`No page by ${order}`);
  };

/** Both desks are asked the same in a round, and the rounds spread evenly from common words to rare ones. */
const search =
  (queryOf, category = '') =>
  async ({ call }, round) => {
    const [one, other] = [0.618, 0.414].map((step) => someWord(((round + 1) * step) % 1));
    const { source } = await call('marketplace.search', { query: queryOf(one, other), category, language: 'en' });
    if (source !== 'server') throw new Error('The server did not answer a search');
  };

const LOOK_UPS = {
  'page-newest': page('newest'),
  'page-deep': page('newest', () => [0, began - randomInt(40 * DAY, 80 * DAY), '']),
  'page-price': page('cheapest', () => [0, 1000 * randomInt(400), '']),
  'page-popular': page('popular'),
  'page-offline': page('newest', undefined, true),
  async queue({ call }) {
    if ((await call('marketplace.queue', {})).items.length === 0) throw new Error('The queue is empty');
  },
  'search-one-word': search((word) => word),
  'search-two-words': search((one, other) => `${one} ${other}`),
  'search-category': search((word) => word, 'books'),
  'search-typo': search((word) => `${word.slice(0, -1)}x`),
  'duplicate-flags': ({ call, size }) => call('marketplace.inspect', { key: `m-${randomInt(1, size / 10)}` }),
  'double-post': ({ call, size }) => call('marketplace.post', someDraft(size / 5)),
};
for (const [name, work] of Object.entries(LOOK_UPS)) {
  const contenders = { ours: (round) => work(large, round), peer: (round) => work(small, round) };
  const { ours, peer } = await interleave(contenders, { rounds: 60 });
  const tails = `p95 ${ours.p95.toFixed(1)} ms against ${peer.p95.toFixed(1)}`;
  report({ name: `marketplace-${name}`, ours: ours.median, peer: peer.median, goal: 0.5, note: `${note}; ${tails}` });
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
  await app.page.waitForFunction((all) => window.painted.length >= all, DECISIONS);
  const painted = await app.page.evaluate(() => window.painted);
  const processes = await app.electron.evaluate((electron) => electron.app.getAppMetrics());
  await app.close();
  return { ...summary(painted), memory: processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024 };
}

const [atLarge, atSmall] = [await review(large), await review(small)];
const spread = `p95, against two frames; the median is ${atLarge.median.toFixed(1)} ms`;
report({ name: 'marketplace-decision', ours: atLarge.p95, peer: TWO_FRAMES, goal: 1, note: spread });
report({ name: 'marketplace-memory', ours: atLarge.memory, peer: atSmall.memory, unit: 'MB', goal: 1 / 1.2, note });
for (const { server } of [large, small]) await server.close();
