// One seeded schedule: three real desks, real PostgreSQL, and faults between them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pg from 'pg';
import { DAY, HOUR } from '#core/calendar.ts';
import { isSetAside, openEntriesOf } from '#core/sync/entries.ts';
import { same } from '#core/sync/merge.ts';
import { acting, page, SHOP } from '#test/core/sync/shop.ts';
import { openDesk } from '#test/support/desk.ts';
import { dumpOf, restore } from '#test/support/dump.ts';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { joinedDesk, openServer, runSql } from '#test/support/servers.ts';
import { EFFECTS, Ledger, textsIn } from './ledger.ts';

const STEPS = 50;
const SLUGS = ['visa', 'bank', 'phone', 'house'];
const REQUESTS = ['changgu.push', 'changgu.push', 'changgu.records', 'changgu.changes'];

/** Mulberry32. */
function dice(seed) {
  const random = () => {
    let mixed = Math.imul((seed += 0x6d2b79f5) ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return { chance: (share) => random() < share, pick: (choices) => choices[Math.floor(random() * choices.length)] };
}

class Schedule {
  ledger = new Ledger();
  story = [];
  desks = [];
  texts = 0;

  constructor(seed, server) {
    Object.assign(this, dice(seed), { server });
  }

  async addDesk(name) {
    const [folder, proxy] = [newFolder(), await faultProxy(this.server.cluster.port)];
    const desk = acting(await openDesk({ folder, areas: SHOP }));
    this.desks.push({ ...desk, name, proxy });
    await joinedDesk(this.server, undefined, { desk, through: proxy });
  }

  /** A clashing title, a line that clashes with nothing, a title that the server refuses, or a deletion. */
  edited(slug, before, author) {
    const text = `${author}${++this.texts}`;
    const { title = {}, body = {} } = before ?? {};
    const edit = this.pick(['title', 'title', 'line', 'line', 'line', 'line', 'line', 'forbidden', 'delete']);
    this.story.push(`  ${edit} ${slug} ${text}`);
    if (edit === 'delete' && before) return null;
    if (edit === 'line') return { slug, title, body: { ...body, [text]: text } };
    const written = edit === 'forbidden' && author !== 'sql' ? `${text} forbidden` : text;
    return { slug, title: { ...title, [this.pick(['ko', 'en'])]: written }, body };
  }

  async edit(desk) {
    const slug = this.pick(SLUGS);
    await desk.store.write((tx) => {
      const before = desk.store.get(page, slug);
      const after = this.edited(slug, before, desk.name);
      // Editing a record whose deletion is in dispute is a decision to keep it.
      const isDisputed = openEntriesOf(desk.store, page, slug).some((entry) => isSetAside(entry) && !entry.after);
      if (isDisputed) for (const text of textsIn(after)) this.ledger.revivable.add(text);
      if (after) tx.put(page, after);
      else tx.remove(page, slug);
      this.ledger.changed(before, after);
    });
  }

  async sync(desk, deadline?) {
    const { failure } = await desk.host.call('sync.now', { retries: 0, deadline });
    if (failure && !['sync.offline', 'sync.serverBusy'].includes(failure.code))
      throw new Error(JSON.stringify(failure));
    desk.proxy.disarm();
  }

  editInFlight(desk) {
    desk.proxy.at(this.pick(REQUESTS), () => this.edit(desk));
    return this.sync(desk);
  }

  syncAtOnce() {
    return Promise.all(this.desks.map((desk) => this.sync(desk)));
  }

  cutConnection(desk) {
    desk.proxy.at(this.pick(REQUESTS), this.pick(['cut', 'delay']), this.pick([0, 0, 1]));
    return this.sync(desk);
  }

  loseReply(desk) {
    desk.proxy.at('changgu.push', 'loseReply', this.pick([0, 0, 1]));
    return this.sync(desk);
  }

  goSilent(desk) {
    desk.proxy.at(this.pick(REQUESTS), this.pick(['silence', 'silenceAfter', 'stall']));
    return this.sync(desk, 150);
  }

  async deliverLateRequests(desk) {
    await desk.proxy.deliverDelayed();
  }

  setClockWrong(desk) {
    desk.clock.now = this.pick([undefined, Date.now() + this.pick([HOUR, -HOUR, 365 * DAY, -365 * DAY])]);
    return desk.call('sync.prune');
  }

  /** Leaves its transaction open, so that it commits after later ones. */
  async beginLateCommit(_, slug = this.chance(0.05) ? this.pick(SLUGS) : `late${this.texts}`) {
    await this.commitLate();
    const client = new pg.Client(this.server.postgres).on('error', () => {});
    await client.connect();
    await client.query('BEGIN');
    const [before] = (await client.query('SELECT title, body FROM page WHERE slug = $1 FOR UPDATE', [slug])).rows;
    const after = this.edited(slug, before, 'sql');
    const statement = before
      ? 'UPDATE page SET title = $2, body = $3 WHERE slug = $1'
      : `INSERT INTO page (slug, title, body) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`;
    const { rowCount } = await (after
      ? client.query(statement, [slug, after.title, after.body])
      : client.query('DELETE FROM page WHERE slug = $1', [slug]));
    this.late = { client, change: rowCount ? [before, after] : [] };
  }

  async commitLate() {
    if (!this.late) return;
    const { client, change } = this.late;
    this.late = undefined;
    await client.query('COMMIT').finally(() => client.end());
    this.ledger.changed(...change);
  }

  async editInSql() {
    await this.beginLateCommit(undefined, this.pick(SLUGS));
    await this.commitLate();
  }

  async setAside(desk) {
    const entries = [...(await desk.entries('conflict')), ...(await desk.entries('refused'))];
    return Promise.all(entries.map((entry) => desk.call('sync.entry', entry)));
  }

  async decide(desk) {
    const entry = this.pick(await this.setAside(desk));
    if (!entry) return;
    const choices = entry.clashes.map(() => this.pick(['mine', 'theirs']));
    this.story.push(`  ${entry.record} ${choices}`);
    if (entry.state === 'conflict') await desk.call('sync.resolve', { ...entry, choices });
    else await desk.call('sync.discard', { seqs: [entry.seq] });
    const decided = textsIn(desk.store.get(page, entry.record));
    for (const text of [...textsIn(entry.mine), ...textsIn(entry.theirs)]) {
      if (decided.includes(text)) this.ledger.revivable.add(text);
      else this.ledger.owed.delete(text);
    }
  }

  async killDesk(desk) {
    await this.edit(desk);
    await desk.close();
    const child = spawn(process.execPath, [join(import.meta.dirname, 'sync-once.ts'), desk.folder], {
      stdio: 'inherit',
    });
    const fate = this.pick(['cut', 'silenceAfter']);
    desk.proxy.at(this.pick(REQUESTS), () => (child.kill('SIGKILL'), fate));
    await once(child, 'exit');
    desk.proxy.disarm();
    Object.assign(desk, acting(await openDesk({ folder: desk.folder, areas: SHOP })));
  }

  async killServer(desk) {
    const { cluster } = this.server;
    await this.edit(desk);
    let killed;
    desk.proxy.at(this.pick(REQUESTS), () => void (killed = cluster.kill()));
    await this.sync(desk);
    await (killed ?? cluster.kill());
    await this.late?.client.end();
    this.late = undefined;
    await cluster.start();
  }

  takeDump() {
    this.dump = dumpOf(this.server);
  }

  async restoreDump() {
    await this.commitLate();
    await restore(this.server, this.dump);
    // What was written in SQL since the dump, and had reached no desk, is gone for good; what it replaced may return.
    const pages = [...(await this.pages()), ...this.desks.flatMap(({ store }) => store.find(page))];
    const surviving = new Set(pages.flatMap(textsIn));
    const { owed, replaced, revivable } = this.ledger;
    for (const text of owed.difference(surviving)) if (text.startsWith('sql')) owed.delete(text);
    for (const text of replaced.intersection(surviving)) revivable.add(text);
  }

  pages() {
    return this.server.sql('SELECT slug, title, body FROM page ORDER BY id');
  }

  /** The slow faults strike in some schedules only, to keep a thousand of them affordable. */
  plan(everyFault) {
    const weights = {
      edit: 14,
      sync: 5,
      syncAtOnce: 1,
      editInFlight: 2,
      cutConnection: 2,
      loseReply: 3,
      deliverLateRequests: 1,
      editInSql: 2,
      beginLateCommit: 2,
      decide: 2,
      setClockWrong: 1,
    };
    const common = Object.entries(weights).flatMap(([step, weight]) => Array(weight).fill(step));
    const steps = Array.from({ length: STEPS }, () => this.pick(common));
    const place = (step, from = 0) => {
      const at = this.pick([...steps.keys()].slice(from));
      steps.splice(at, 0, step);
      return at;
    };
    const sometimes = (share) => this.chance(share) || everyFault;
    if (sometimes(0.5)) place('goSilent');
    if (sometimes(0.1)) place('killDesk');
    if (sometimes(0.1)) place('killServer');
    if (sometimes(0.25)) place('restoreDump', place('takeDump') + 1);
    return steps;
  }

  async breaches() {
    await this.commitLate();
    for (const { proxy } of this.desks) await proxy.deliverDelayed();
    for (let quiet = 0, turn = 0; quiet < this.desks.length; turn++) {
      if (turn === 30) return ['the desks never came to rest'];
      const { pushed, pulled } = await this.desks[turn % this.desks.length].call('sync.now');
      quiet = pushed > 0 ? 1 : pulled > 0 && turn >= this.desks.length ? 1 : quiet + 1;
    }
    const pages = await this.pages();
    const setAside = (await Promise.all(this.desks.map((desk) => this.setAside(desk)))).flat();
    const effects = (await this.server.sql('SELECT text FROM effect')).map(({ text }) => text);
    const breaches = this.ledger.breaches({ pages, setAside, effects });

    for (const desk of this.desks) {
      await desk.call('sync.discard', { seqs: (await this.setAside(desk)).map(({ seq }) => seq) });
      const held = desk.store.find(page, 'ORDER BY id').map(({ slug, title, body }) => ({ slug, title, body }));
      if (!same(held, pages)) breaches.push(`${desk.name} differs from the server`);
      if ((await desk.counts()).pending > 0) breaches.push(`${desk.name} still has pending entries`);
    }
    return breaches;
  }

  async close() {
    await this.late?.client.end();
    for (const { close, proxy, folder } of this.desks) {
      await close();
      proxy.close();
      removeFolder(folder);
    }
    const { cluster, database } = this.server;
    await runSql(cluster.urlOf(), `DROP DATABASE ${database} WITH (FORCE)`);
  }
}

/** Gives the steps that were taken, their story, and the breaches, of which there must be none. */
export async function runSchedule(seed, { cluster, sabotage = '', everyFault = false }) {
  const schedule = new Schedule(seed, await openServer({ areas: SHOP, cluster }));
  try {
    await schedule.server.sql(`${EFFECTS}; ${sabotage}`);
    for (const name of 'ABC') await schedule.addDesk(name);
    const steps = schedule.plan(everyFault);
    for (const step of steps) {
      const desk = schedule.pick(schedule.desks);
      schedule.story.push(`${desk.name} ${step}`);
      await schedule[step](desk);
    }
    return { steps, story: schedule.story, breaches: await schedule.breaches() };
  } finally {
    await schedule.close();
  }
}
