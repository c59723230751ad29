// Each system answers the same queries, once each and taking turns, with a page of twenty.
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { listing } from '#core/marketplace/kinds.ts';
import { PAGE } from '#core/search/tiers.ts';
import { condaPeer, interleave, npmPeers, report, scaled, summary, timed } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { eventually, freePort, supervise } from '#test/support/local-servers.ts';
import { newFolder } from '#test/support/scratch.ts';
import { titlesAndQueries } from './titles.ts';

const [TIMED, WARM_UP] = [2000, 300];
/** Queries in a row. With one, each system would mostly measure the processor caches that the others left it. */
const TURN = 50;
const seed = Date.now() % 2 ** 31;
const { titles, queries } = titlesAndQueries(scaled(100_000), TIMED + WARM_UP, seed);
const documents = titles.map(({ text }, id) => ({ id, title: text }));

/** The real listings of a real desk, searched through the operation that the command line calls. Highlights included. */
async function changgu() {
  const desk = await openDesk();
  for (let start = 0; start < titles.length; start += 2000)
    await desk.store.write((tx) => {
      for (const [at, { language, text }] of titles.slice(start, start + 2000).entries()) {
        const key = String(start + at);
        const fields = {
          key,
          seller: key,
          title: { [language]: text },
          category: 'other',
          price: 10_000,
          status: 'approved',
        };
        tx.adopt(listing, key, listing.schema.parse(fields), 1);
      }
    });
  // As the app does when it starts, and every hour.
  await desk.call('search.compact');
  const find = async ({ text, language }) => {
    const { matches, similar } = await desk.call('search.find', { index: 'listing', query: text, language });
    return matches.length + similar.length;
  };
  return { find, stop: desk.close };
}

/** Default settings, over one kept-alive connection. */
async function meilisearch() {
  const port = await freePort();
  const program = join(condaPeer('meilisearch=1.5.1'), 'bin/meilisearch');
  const stop = supervise(
    [program, '--http-addr', `127.0.0.1:${port}`, '--no-analytics', '--log-level', 'ERROR'],
    newFolder(),
  );
  const agent = new Agent({ keepAlive: true });
  const send = (path, body?) =>
    new Promise((resolve, reject) => {
      const options = {
        host: '127.0.0.1',
        port,
        path,
        agent,
        method: body ? 'POST' : 'GET',
        headers: { 'content-type': 'application/json' },
      };
      request(options, (response) => resolve(json(response)))
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  await eventually(() => send('/health'));
  const { taskUid } = await send('/indexes/titles/documents?primaryKey=id', documents);
  await eventually(async () => (await send(`/tasks/${taskUid}`)).status === 'succeeded', 600_000);
  return {
    find: async ({ text }) => (await send('/indexes/titles/search', { q: text, limit: PAGE })).hits.length,
    stop,
  };
}

/** With words cut by Intl.Segmenter, the last one as a prefix, and the fuzziness that its documentation shows. */
function minisearch() {
  const MiniSearch = npmPeers('minisearch@7.2.0')('minisearch');
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
  const tokenize = (text) =>
    Array.from(segmenter.segment(text)).flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
  const searchOptions = { prefix: (_, at, terms) => at === terms.length - 1, fuzzy: 0.2 };
  const index = new MiniSearch({ fields: ['title'], tokenize, searchOptions });
  index.addAll(documents);
  return { find: ({ text }) => index.search(text).slice(0, PAGE).length, stop() {} };
}

const systems = { ours: await changgu(), meilisearch: await meilisearch(), minisearch: minisearch() };
const answered = Object.fromEntries(Object.keys(systems).map((name) => [name, 0]));
const samples = Object.fromEntries(Object.keys(systems).map((name) => [name, []]));
const contenders = Object.entries(systems).map(([name, { find }]) => [
  name,
  async (turn) => {
    for (const query of queries.slice(turn * TURN, (turn + 1) * TURN))
      samples[name].push(await timed(async () => (answered[name] += Math.sign(await find(query)))));
  },
]);
await interleave(Object.fromEntries(contenders), { rounds: queries.length / TURN, warmUp: 0 });
const { ours, ...peers } = Object.fromEntries(
  Object.entries(samples).map(([name, times]) => [name, summary(times.slice(WARM_UP))]),
);

for (const [name, peer] of Object.entries(peers)) {
  const worse = peer.median / ours.median < peer.p95 / ours.p95 ? 'median' : 'p95';
  const both = (times) => `${times.median.toFixed(2)} / ${times.p95.toFixed(2)}`;
  const note = `${worse}; median / p95: ours ${both(ours)}, peer ${both(peer)}; of ${queries.length} queries ours answered ${answered.ours}, peer ${answered[name]}; seed ${seed}`;
  report({ name: `search-${name}`, ours: ours[worse], peer: peer[worse], goal: 2, note });
}
for (const { stop } of Object.values(systems)) await stop();
