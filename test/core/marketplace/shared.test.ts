import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '#core/calendar.ts';
import { listing } from '#core/marketplace/kinds.ts';
import { PAGE_TTL_MS, PageCache } from '#core/marketplace/page-cache.ts';
import { redisOf } from '#core/server/redis.ts';
import { testDesk } from '#test/support/core.ts';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { decide, flagsOf, importing, listingAt } from '#test/support/marketplace.ts';
import { root } from '#test/support/scratch.ts';
import { joinedDesk, runSql, testServer } from '#test/support/servers.ts';

async function market({ redis = false } = {}) {
  const server = await testServer({ redis });
  const { postgres } = await server.addSite();
  const site = (sql, params?) => runSql(postgres, sql, params);
  const post = (key, title, seller = `of-${key}`) =>
    site('INSERT INTO listing (key, seller, title) VALUES ($1, $2, $3)', [key, seller, { en: title }]);
  /** A live listing, too old for any desk to hold. */
  const postLongAgo = (key, title, seller = `of-${key}`, description = {}) =>
    server.sql(
      `INSERT INTO listing (key, seller, title, description, status, posted_at, edited_at, touched_at)
       VALUES ($1, $2, $3, $5, 'approved', $4, $4, $4)`,
      [key, seller, { en: title }, Date.now() - 60 * DAY, description],
    );
  const statusOf = async (key) => (await site('SELECT status FROM listing WHERE key = $1', [key]))[0].status;
  return { server, site, post, postLongAgo, statusOf, desk: (options?) => joinedDesk(server, ['review'], options) };
}

const keysOn = async (desk, shelf = {}) => (await desk.call('marketplace.browse', shelf)).cards.map(({ key }) => key);
const overtakenAt = async (desk) => (await desk.call('marketplace.queue', {})).overtaken;

describe('the website', () => {
  test('every example in the docs gives the result that is shown', async () => {
    const { site, desk } = await market();
    const reviewer = await desk();
    const page = readFileSync(join(root, 'docs/marketplace-sql.md'), 'utf8');
    const steps = [...page.matchAll(/After a reviewer (asks|approves)|```sql\n([^`]+)\n-- (.+)\n```/g)];
    expect(steps.filter(([, , sql]) => sql)).toHaveLength(page.split('```sql').length - 1);
    for (const [, reviewerDoes, sql, shown] of steps) {
      if (sql) {
        expect(await site(sql), sql).toEqual(JSON.parse(shown));
      } else {
        await reviewer.sync();
        await decide(reviewer, 'w-1001', reviewerDoes === 'asks' ? 'changes' : 'approved');
        await reviewer.sync();
      }
    }
  });

  test('it cannot approve its own listings, or store what a desk could not read', async () => {
    const { site, post, statusOf } = await market();
    await site(`INSERT INTO listing (key, seller, title, status) VALUES ('a', 's', '{"en": "Cup"}', 'approved')`);
    expect(await statusOf('a')).toBe('pending');
    await expect(site(`UPDATE listing SET status = 'approved'`)).rejects.toThrow('common.notAllowed');
    await expect(site(`UPDATE listing SET edition = 9, price = 1`)).rejects.toThrow('common.notAllowed');
    await expect(site(`UPDATE listing SET title = '{"en": 5}'`)).rejects.toThrow('marketplace.badField');
    await expect(post('b', '🚲'.repeat(101))).rejects.toThrow('marketplace.badField');
  });

  test('a seller edits a listing after approval: the new version is reviewed, by the same rules at a desk and by SQL', async () => {
    const cases = [
      ['approved', [{ title: { en: 'Other' } }, { place: 'Busan' }], 'pending'],
      ['approved', [{ price: 9000 }], 'approved'],
      ['approved', [{ price: 900_000 }], 'pending'],
      ['approved', [{ price: 9000, place: 'Busan' }], 'pending'],
      ['changes', [{ price: 9000 }], 'pending'],
      ['rejected', [{ place: 'Busan' }], 'pending'],
      ['removed', [{ place: 'Busan' }], 'removed'],
    ];
    const { site, desk } = await market();
    const reviewer = await desk();
    for (const [index, [verdict]] of cases.entries()) {
      for (const key of [`desk-${index}`, `site-${index}`]) {
        await importing(reviewer, { key, title: 'Cup' });
        await decide(reviewer, key, verdict);
      }
    }
    await reviewer.sync();
    for (const [index, [, edits]] of cases.entries()) {
      for (const edit of edits) {
        const mine = await listingAt(reviewer, `desk-${index}`);
        await reviewer.call('marketplace.edit', { ...mine, content: { ...mine, ...edit } });
        const columns = Object.keys(edit).map((column, at) => `${column} = $${at + 1}`);
        await site(`UPDATE listing SET ${columns.join()} WHERE key = 'site-${index}'`, Object.values(edit));
      }
    }
    await reviewer.sync();
    for (const [index, [, , expected]] of cases.entries()) {
      const { status, reviewed, edition, reason } = await listingAt(reviewer, `desk-${index}`);
      expect([status, reviewed?.title.en]).toEqual([expected, expected === 'pending' ? 'Cup' : undefined]);
      expect(await listingAt(reviewer, `site-${index}`)).toMatchObject({ status, reviewed, edition, reason });
    }
  });

  test('a buyer’s report joins the queue once, and markup in a listing stays text', async () => {
    const { site, postLongAgo, statusOf, desk } = await market();
    const title = `<b>Cup</b>'); DROP TABLE listing; --`;
    await postLongAgo('a', title);
    for (const added of [true, false]) {
      expect(await site(`SELECT changgu.report_listing('a', 'buyer', 'scam') AS added`)).toEqual([{ added }]);
    }
    const reviewer = await desk();
    await reviewer.sync();
    expect(await reviewer.call('marketplace.wholeQueue', {})).toEqual([{ key: 'a', title, flags: ['reported'] }]);
    await decide(reviewer, 'a', 'rejected');
    await reviewer.sync();
    expect(await statusOf('a')).toBe('removed');
  });
});

test('a price edit leaves the server’s indexes of text alone', async () => {
  const { server, site, post } = await market();
  await post('a', 'Kettle');
  const written = () =>
    server.sql(
      'SELECT xmin::text FROM changgu.listing_search UNION ALL SELECT xmin::text FROM changgu.listing_likeness',
    );
  const before = await written();
  await site('UPDATE listing SET price = 9000');
  expect(await written()).toEqual(before);
  await site(`UPDATE listing SET title = '{"en": "Steel kettle"}'`);
  for (const row of await written()) expect(before).not.toContainEqual(row);
});

describe('several reviewers', () => {
  test('two racing decisions leave one winner, and the other is told', async () => {
    const { post, statusOf, desk } = await market();
    await post('a', 'Cup');
    const desks = [await desk(), await desk()];
    const syncAll = () => Promise.all(desks.map((each) => each.sync()));
    await syncAll();
    await Promise.all([decide(desks[0], 'a', 'approved'), decide(desks[1], 'a', 'rejected')]);
    await syncAll();
    await syncAll();
    const status = await statusOf('a');
    const told = await Promise.all(desks.map(async (each) => (await overtakenAt(each)).length));
    expect(told).toEqual(status === 'approved' ? [0, 1] : [1, 0]);
    for (const each of desks) {
      expect(await listingAt(each, 'a')).toMatchObject({ status, decisions: [{ verdict: status }] });
      expect((await each.call('marketplace.dashboard', {})).total).toBe(1);
    }
  });

  test('an approval made offline does not cover what the seller wrote meanwhile, and cannot be forced over it', async () => {
    const { site, post, desk } = await market();
    await post('a', 'Cup');
    const reviewer = await desk();
    await reviewer.sync();
    await decide(reviewer, 'a');
    await site(`UPDATE listing SET title = '{"en": "Vodka"}'`);
    await reviewer.sync();
    expect(await flagsOf(reviewer)).toEqual({ a: ['alcohol'] });
    const [{ seq }] = await overtakenAt(reviewer);
    const { id, overtaken } = await reviewer.call('sync.entry', { seq });
    expect(overtaken).toBe(true);
    await expect(reviewer.call('sync.resolve', { seq, id, choices: ['mine'] })).rejects.toThrow('sync.overtaken');
    await reviewer.call('sync.resolve', { seq, id, choices: ['theirs'] });
    await reviewer.sync();
    expect(await site('SELECT status, title FROM listing')).toEqual([{ status: 'pending', title: { en: 'Vodka' } }]);
    expect(await overtakenAt(reviewer)).toEqual([]);
  });

  test('suspending a seller takes down listings that no desk holds, and reinstating brings them back', async () => {
    const { post, postLongAgo, statusOf, desk } = await market();
    await postLongAgo('old', 'Pan', 'crook');
    await post('new', 'Cup', 'crook');
    const reviewer = await desk();
    await reviewer.sync();
    expect(reviewer.store.count(listing)).toBe(1);
    await reviewer.call('marketplace.suspend', { seller: 'crook' });
    await reviewer.sync();
    expect([await statusOf('old'), await statusOf('new')]).toEqual(['removed', 'removed']);
    await expect(post('more', 'Mug', 'crook')).rejects.toThrow('marketplace.suspended');
    await reviewer.call('marketplace.reinstate', { seller: 'crook' });
    await reviewer.sync();
    expect([await statusOf('old'), await statusOf('new')]).toEqual(['approved', 'pending']);
    expect(await reviewer.call('sync.status')).toMatchObject({ refused: 0, conflicts: 0 });
  });

  test('a claim shows who is looking, and moves with them', async () => {
    const { desk } = await market({ redis: true });
    const [first, second] = [await desk(), await desk()];
    const look = (key) => first.as('reviewer')('marketplace.claim', { key, nearby: [] });
    await first.sync();
    await look('a');
    await look('b');
    await first.sync();
    await second.sync();
    expect(await second.call('marketplace.claim', { key: 'c', nearby: ['a', 'b'] })).toEqual([['b', 'reviewer']]);
  });
});

describe('double posts', () => {
  const cup = { seller: 'walk-in', title: { en: 'Blue cup' } };
  const again = (desk) => desk.call('marketplace.post', { ...cup, title: { en: 'BLUE CUP!' } });

  test('one is refused offline, while the server’s list lags six hours, and after the write-log is pruned', async () => {
    const { server, desk } = await market();
    const clerk = await desk({ now: Date.now() });
    const { key } = await clerk.call('marketplace.post', cup);
    await expect(again(clerk)).rejects.toMatchObject({ code: 'marketplace.doublePost', params: { key } });
    await clerk.sync();

    await server.sql('CREATE POLICY lag ON listing AS RESTRICTIVE FOR SELECT USING (false)');
    await clerk.store.write((tx) => tx.adopt(listing, key, null));
    clerk.clock.now += 6 * HOUR;
    expect(await keysOn(clerk)).toEqual([]);
    await expect(again(clerk)).rejects.toThrow('marketplace.doublePost');

    await server.sql('DROP POLICY lag ON listing');
    await clerk.store.write(() => clerk.store.sql('DELETE FROM write_log').run());
    await expect(again(clerk)).rejects.toThrow('marketplace.doublePost');
  });

  test('two desks that post and import the same things make one listing of each', async () => {
    const { server, desk } = await market();
    const desks = [await desk(), await desk()];
    for (const each of desks) await each.call('marketplace.post', cup);
    for (const each of desks) await importing(each, { key: 'a', title: 'Pan' });
    for (const each of desks) await each.sync();
    expect(await server.sql('SELECT key FROM listing')).toHaveLength(2);
    expect(await desks[1].call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
  });

  test('a repeat of a listing that only the server holds is flagged, goes first in the queue, and stays so offline', async () => {
    const { server, site, post, postLongAgo, desk } = await market();
    const description = {
      en: 'Solid wood, taken apart for carrying, with every screw in a bag. Pick it up near the east gate on any weekday evening.',
    };
    await postLongAgo('bookcase', 'Walnut bookcase with five shelves');
    await postLongAgo('heater', 'Oil heater with a timer, 2 kW', 'lan');
    await postLongAgo('bed', 'Bed frame', 'of-bed', description);
    await post('plain', 'Rice cooker');
    await post('same-text', 'WALNUT bookcase, with five shelves');
    await post('same-seller', 'Oil heater with a timer, 2 kW!! Sale', 'lan');
    await site(
      `INSERT INTO listing (key, seller, title, description) VALUES ('same-description', 's', '{"en": "Cot"}', $1)`,
      [description],
    );
    const proxy = await faultProxy(server.cluster.port);
    const reviewer = await desk({ through: proxy });
    const flagged = { 'same-text': ['duplicate'], 'same-seller': ['duplicate'], 'same-description': ['duplicate'] };
    expect(Object.entries(await flagsOf(reviewer))).toEqual(Object.entries({ ...flagged, plain: [] }));

    await site(`UPDATE listing SET price = 5000 WHERE key = 'same-text'`);
    await site(`UPDATE listing SET title = '{"en": "Fan"}' WHERE key = 'same-seller'`);
    await reviewer.sync();
    proxy.close();
    expect(await flagsOf(reviewer)).toEqual({ ...flagged, 'same-seller': [], plain: [] });
    const { flags, repeated } = await reviewer.call('marketplace.inspect', { key: 'same-text' });
    expect([flags, repeated]).toMatchObject([[{ of: 'bookcase' }], [{ key: 'bookcase' }]]);
  });
});

describe('browsing', () => {
  test('a new post shows at once to its author under a warm cache, and to others within the TTL', async () => {
    const { postLongAgo, desk } = await market({ redis: true });
    await postLongAgo('old', 'Pan');
    const [author, other] = [await desk(), await desk()];
    for (const each of [author, other]) await each.sync();
    expect(await keysOn(other)).toEqual(['old']);
    const { key } = await author.call('marketplace.post', { seller: 's', title: { en: 'Cup' } });
    expect(await keysOn(author)).toEqual([key, 'old']);
    await author.sync();
    expect([await keysOn(author), await keysOn(other)]).toEqual([[key, 'old'], ['old']]);

    const redis = await redisOf(other.desk);
    const [page] = await redis.keys('*:page:*');
    expect(await redis.pttl(page)).toBeGreaterThan(0);
    expect(await redis.pttl(page)).toBeLessThanOrEqual(PAGE_TTL_MS);
    await redis.pexpire(page, 0);
    expect(await keysOn(other)).toEqual([key, 'old']);
  });

  test('an expiring hot page causes one query, not one per reader', async () => {
    const { server, desk } = await market({ redis: true });
    const reader = await desk();
    await reader.sync();
    const redis = await redisOf(reader.desk);
    await server.sql('CREATE SEQUENCE queries');
    const fetch = async () => (await server.sql(`SELECT nextval('queries')::text AS page, pg_sleep(0.05)`))[0].page;
    const desks = Array.from({ length: 8 }, () => new PageCache());
    for (const expected of ['1', '2']) {
      const pages = await Promise.all([...desks, ...desks].map((cache) => cache.read(redis, 'hot', fetch)));
      expect(new Set(pages.map(({ json }) => json))).toEqual(new Set([expected]));
      await redis.pexpire('{changgu}:page:hot', 0);
    }
  });

  test('every order pages through each listing once, the same on a desk alone as on the server', async () => {
    const { server, desk } = await market();
    const rows = Array.from({ length: 60 }, (_, at) => ({
      key: `k${at}`,
      title: `Item ${at}`,
      price: 1000 * (at % 7),
    }));
    const [alone, joined, reader] = [await testDesk(), await desk(), await desk()];
    for (const each of [alone, joined]) await importing(each, ...rows);
    await joined.sync();
    const views = `('listing', 'k7', 5), ('listing', 'k3', 9)`;
    await server.sql(`INSERT INTO popularity (kind, record, views, likes) SELECT *, 0 FROM (VALUES ${views}) counts`);
    await alone.store.write(() =>
      alone.store.sql(`INSERT INTO popularity (kind, record, stored_views) VALUES ${views}`).run(),
    );
    const all = async (at, order, after?) => {
      const { cards, next } = await at.call('marketplace.browse', { order, after, category: 'other' });
      return [...cards.map(({ key }) => key), ...(next ? await all(at, order, next) : [])];
    };
    for (const [order, first] of Object.entries({ newest: 'k9', cheapest: 'k0', dearest: 'k6', popular: 'k3' })) {
      const keys = await all(alone, order);
      expect([keys[0], keys.length, new Set(keys).size]).toEqual([first, 60, 60]);
      expect([await all(reader, order), await all(joined, order).then((own) => own.length)]).toEqual([keys, 60]);
    }
  });

  test('search reaches the server, and offline the desk shows what it has and says so', async () => {
    const { server, post, postLongAgo, desk } = await market();
    await postLongAgo('old', 'Steel kettle');
    await post('new', 'Glass kettle');
    const through = await faultProxy(server.cluster.port);
    const reviewer = await desk({ through });
    await reviewer.sync();
    const search = () => reviewer.call('marketplace.search', { query: 'kettle', language: 'en' });
    expect((await search()).matches).toHaveLength(2);
    through.unplug();
    expect(await reviewer.call('marketplace.browse', {})).toMatchObject({ source: 'offline', cards: [{ key: 'new' }] });
    expect(await search()).toMatchObject({ source: 'offline', matches: [{ key: 'new' }] });
    await through.close();
  });
});
