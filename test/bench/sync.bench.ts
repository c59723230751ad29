// Push and pull against PouchDB replicating with CouchDB, on the same records.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { joinFileOf } from '#core/server/join-file.ts';
import { interleave, longestPause, npmPeers, report, scaled, summary, timed } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { eventually, startPostgres } from '#test/support/local-servers.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { joinedDesk, openServer } from '#test/support/servers.ts';
import { openApp } from '#test/support/window.ts';
import { startCouchDb } from './couchdb.ts';
import { titlesAndQueries } from './titles.ts';

const RECORDS = scaled(20_000);
const ROUNDS = 3;
const DURABILITY =
  'Ours: fsync at every save, before each batch leaves, and at every commit of PostgreSQL, but not for what the ' +
  'server would say again; sealing on; search indexes follow. ' +
  'Peer: CouchDB syncs each write, LevelDB none; no index; batches of 1,000.';

const { titles } = titlesAndQueries(RECORDS, 0, Date.now() % 1e6);
const words = (n, count = 1) =>
  Array.from({ length: count }, (_, k) => titles[(n * 7 + k * 131) % RECORDS].text).join('. ');

const SAMPLES = {
  guide: (n) => ({
    slug: `guide-${n}`,
    authored: 'ko',
    title: { ko: words(n), en: words(n + 1) },
    body: { ko: words(n + 2, 4), en: words(n + 3, 4) },
  }),
  listing: (n) => ({
    key: `listing-${n}`,
    seller: `seller-${n % 3000}`,
    authored: 'ko',
    title: { ko: words(n) },
    description: { ko: words(n + 1, 3) },
    category: 'furniture',
    price: 1000 * (n % 500),
    postedAt: Date.now(),
    queuedAt: Date.now(),
    touchedAt: Date.now(),
  }),
  student: (n) => ({
    nameLatin: `Student ${n}`,
    email: `student${n}@example.org`,
    school: '한국대학교',
    summary: words(n, 3),
  }),
};

const PouchDB = npmPeers('pouchdb@9.0.0')('pouchdb');
const scratch = newFolder();
const [cluster, couch] = await Promise.all([startPostgres({ durable: true }), startCouchDb()]);

/** Two desks with their server, and two PouchDBs with theirs. */
async function withBothSides(name, work) {
  const server = await openServer({ cluster });
  const ours = [await joinedDesk(server), await joinedDesk(server)];
  const peers = ['writer', 'reader'].map((side) => new PouchDB(join(scratch, `${name}-${side}`)));
  const remote = new PouchDB(`${couch.url}/${name}`);
  await remote.info();
  const result = await work(ours, peers, remote, server);
  await Promise.all([server.close(), ...[...peers, remote].map((each) => each.destroy())]);
  return result;
}

const save = ({ store }, name, numbers) =>
  store.write((tx) => numbers.map((n) => tx.put(store.kinds.get(name), SAMPLES[name](n))));
const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);

/** The server indexes a large upload after confirming it, and a desk a large download after storing it. */
const serverHasIndexed = (server) =>
  eventually(async () => (await server.sql('SELECT FROM changgu.backlog LIMIT 1')).length === 0, 120_000);

setFlagsFromString('--expose-gc');

/** So that neither contender is timed on the other's garbage, or while the other still writes to the disk. */
const rest = () => (runInNewContext('gc')(), sleep(1000));

const race = (name, batches) =>
  withBothSides(`${name}-${randomUUID()}`, async ([writer, reader], [pouchWriter, pouchReader], remote, server) => {
    const records = await save(writer, name, range(RECORDS));
    await pouchWriter.bulkDocs(records.map(({ id, ...fields }) => ({ _id: id, ...fields })));
    const contenders = {
      push: [() => writer.sync(), () => serverHasIndexed(server), () => pouchWriter.replicate.to(remote, batches)],
      pull: [() => reader.sync(), () => reader.call('sync.index'), () => pouchReader.replicate.from(remote, batches)],
    };
    const times = {};
    for (const [direction, [move, index, replicate]] of Object.entries(contenders)) {
      await rest();
      const [ours, indexing] = [await timed(move), await timed(index)];
      await rest();
      times[direction] = { ours, indexed: ours + indexing, peer: await timed(replicate) };
    }
    const arrived = [reader.store.count(reader.store.kinds.get(name)), (await pouchReader.info()).doc_count];
    if (arrived.some((count) => count !== RECORDS)) throw new Error(`Of ${RECORDS} records, ${arrived} arrived`);
    return times;
  });

const rows = { push: [], pull: [] };
for (const name of Object.keys(SAMPLES)) {
  const rounds = [];
  for (const _ of range(ROUNDS)) rounds.push(await race(name, { batch_size: 1000 }));
  const untuned = await race(name, {});
  for (const direction of Object.keys(rows)) {
    const median = (side) => summary(rounds.map((times) => times[direction][side])).median;
    const row = { name: `${direction}-${name}`, ours: median('ours'), peer: median('peer'), goal: 5 };
    rows[direction].push(row);
    report(row);
    const { ours, peer } = untuned[direction];
    report({
      name: `${row.name}-untuned`,
      ours,
      peer,
      goal: 5,
      note: 'against PouchDB with its default batches of 100',
    });
    if (name === 'student') continue;
    const note = 'until the search indexes hold every record as well; the peer builds none';
    report({ name: `${row.name}-indexed`, ours: median('indexed'), peer: row.peer, note });
  }
}
for (const [name, measured] of Object.entries(rows)) {
  const [worst] = measured.toSorted((a, b) => a.peer / a.ours - b.peer / b.ours);
  report({ ...worst, name, note: `${RECORDS} records; the worst kind (${worst.name}). ${DURABILITY}` });
}

await withBothSides('live', async ([writer, reader], [pouchWriter, pouchReader], remote) => {
  for (const { host } of [writer, reader]) host.serve();
  const live = { live: true, retry: true };
  const changes = pouchReader.changes({ live: true, since: 'now' });
  const feeds = [pouchWriter.sync(remote, live), pouchReader.sync(remote, live), changes];
  const contenders = {
    async ours(n) {
      const [{ id }] = await save(writer, 'listing', [n]);
      while (!reader.store.get(reader.store.kinds.get('listing'), id)) await once(reader.host, 'change');
    },
    peer: (n) => Promise.all([once(changes, 'change'), pouchWriter.put({ _id: `${n}`, ...SAMPLES.listing(n) })]),
  };
  const samples = { ours: [], peer: [] };
  for (const n of range(45)) {
    for (const [side, change] of Object.entries(contenders)) {
      // Each side finishes its bookkeeping before the other is timed.
      await sleep(150);
      samples[side].push(await timed(() => change(n)));
    }
  }
  const [ours, peer] = Object.values(samples).map((each) => summary(each.slice(5)).median);
  report({
    name: 'sync-live',
    ours,
    peer,
    goal: 2,
    note: 'from saving one change until the other desk has it; median',
  });
  for (const feed of feeds) feed.cancel();
});

/** The real app joins: it uploads its guides, downloads as many listings, and indexes them. */
async function pauseWhileJoining() {
  const server = await openServer({ cluster });
  const [other, own] = [await joinedDesk(server), await openDesk({ folder: join(scratch, 'desk') })];
  await Promise.all([save(other, 'listing', range(RECORDS)), save(own, 'guide', range(RECORDS))]);
  await Promise.all([other.sync(), own.close()]);
  await serverHasIndexed(server);
  const invitation = joinFileOf(await server.addDesk());
  const app = await openApp(own.folder);
  await app.goTo('sync');
  const pause = await longestPause(app, async () => {
    await app.call('sync.join', { invitation });
    await app.call('sync.index');
  });
  await app.close();
  await serverHasIndexed(server);
  await server.close();
  return pause;
}
report({ name: 'stall-sync', ...(await pauseWhileJoining()) });

const [idle, backlogged] = [await openDesk(), await openDesk()];
const backlog = scaled(100_000);
await save(backlogged, 'student', range(backlog));
const saving = (desk) => (n) => save(desk, 'student', [backlog + n]);
const { none, many } = await interleave({ none: saving(idle), many: saving(backlogged) }, { rounds: 300 });
report({
  name: 'save-with-backlog',
  ours: many.median,
  peer: none.median,
  goal: 0.8,
  note: `a save with ${backlog} entries pending, against one with none`,
});

await Promise.all([idle.close(), backlogged.close(), cluster.stop(), couch.stop()]);
removeFolder(scratch);
