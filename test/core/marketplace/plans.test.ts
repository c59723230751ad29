// No list reads more as the marketplace grows.
import { afterAll, describe, expect, test, vi } from 'vitest';
import { MOST_FOUND, ON_SERVER, PAGE, queryOf, shelf } from '#core/marketplace/shelves.ts';
import { testDesk } from '#test/support/core.ts';
import { fillServer, someDraft, someWord } from '#test/support/many-listings.ts';
import { importing } from '#test/support/marketplace.ts';
import { joinedDesk, openServer, runSql } from '#test/support/servers.ts';

const SHELVES = [
  ...['newest', 'cheapest', 'dearest', 'popular'].map((order) => ({ order })),
  { order: 'newest', closed: true },
].flatMap((each) => [each, { ...each, category: 'books' }]);

describe('on the server', async () => {
  const server = await openServer();
  afterAll(() => server.close());
  await fillServer(server, 8000);
  // At this size sorting can be the cheaper way. With it off, a plan sorts only if no index gives the order.
  await server.sql(`ALTER DATABASE ${server.database} SET enable_sort = off`);
  const desk = await joinedDesk(server, ['review']);

  /** As a desk, since row security changes what the planner may do. It counts inside functions too. */
  async function rowsReadBy(sql) {
    const read = `SELECT sum(seq_tup_read + idx_tup_fetch)::int AS rows FROM pg_stat_xact_user_tables WHERE relname ~ '^listing'`;
    return (await runSql(desk.postgres, `${sql}; ${read}`))[0].rows;
  }

  test.each(SHELVES)('a later page of %o follows an index, and sorts nothing', async (asked) => {
    const { next } = await desk.call('marketplace.browse', asked);
    const { text, params } = queryOf(shelf.parse({ ...asked, after: next }), next[0], ON_SERVER);
    const plan = JSON.stringify(await runSql(desk.postgres, `EXPLAIN ${text}`, params));
    expect(plan).toMatch(/Index Cond: .*ROW\(/);
    expect(plan).not.toMatch(/Sort|Seq Scan on listing/);
  });

  test('a search for the commonest word reads a few pages of its thousands of listings', async () => {
    const word = someWord(0);
    const read = await rowsReadBy(
      `SELECT changgu.listing_candidates('${word}', '{}', NULL, '${word}', ${PAGE}, '#open ')`,
    );
    expect(read).toBeGreaterThanOrEqual(PAGE);
    expect(read).toBeLessThanOrEqual(3 * PAGE);
  });

  test('a search in one category, or among sold listings, still fills its page', async () => {
    for (const narrowed of [{ category: 'books' }, { category: 'books', closed: true }]) {
      const { matches } = await desk.call('marketplace.search', { query: someWord(0), language: 'en', ...narrowed });
      expect(matches).toHaveLength(PAGE);
    }
  });

  test('a search gives as many as are asked for, beyond what the desk holds', async () => {
    const asked = { query: someWord(0), language: 'en', limit: MOST_FOUND };
    const keys = (await desk.call('marketplace.search', asked)).matches.map(({ key }) => key);
    expect(new Set(keys).size).toBe(MOST_FOUND);
  });

  test('looking for a repeat reads only the listings with that text or photo', async () => {
    const like = `SELECT changgu.listings_like(title, description, ARRAY[photos ->> 0]) FROM listing WHERE id = 'm-5000'`;
    // The listing itself, and then its row of the index once for each of the four ways of being alike.
    expect(await rowsReadBy(like)).toBe(5);
  });
});

describe('on the desk', () => {
  /** The steps of every query that an operation makes. */
  async function planOf(name, input) {
    const desk = await testDesk();
    await importing(desk, { key: 'a', title: 'Oak desk' });
    await desk.call('marketplace.screen');
    const sql = vi.spyOn(desk.store, 'sql');
    await desk.call(`marketplace.${name}`, input);
    const queries = sql.mock.calls.map(([text]) => text).filter((text) => /^\s*SELECT/.test(text));
    return queries.flatMap((text) => {
      const named = Object.fromEntries(Array.from(text.matchAll(/[:@](\w+)/g), ([, each]) => [each, null]));
      const unnamed = Array.from(text.matchAll(/\?/g), () => null);
      const steps = desk.store.db.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...unnamed, named);
      return steps.map(({ detail }) => detail);
    });
  }

  const WHOLE_TABLE = /^SCAN (listing|listing_print|near|popularity|write_log|log_content)\b|\(open=\?\)$/;

  test.each(SHELVES)('a later page of %o follows an index, and sorts nothing', async (asked) => {
    const plan = (await planOf('browse', { ...asked, after: [0, 1, 'a'] })).join('\n');
    expect(plan).toMatch(/^SEARCH .*\((posted_at,id|price,id|views,record)\)[<>]/m);
    expect(plan).not.toMatch(/SCAN|TEMP B-TREE/);
  });

  test.each([
    ['risk', 'listing_queue_by_turn'],
    ['age', 'listing_queue_by_age'],
  ])('the queue by %s follows %s', async (order, index) => {
    const plan = (await planOf('queue', { order })).join('\n');
    expect(plan).toContain(`SCAN queue USING INDEX ${index}`);
    expect(plan).not.toContain('TEMP B-TREE');
  });

  test('a category’s usual prices come from its newest listings, and the rest are not sorted', async () => {
    const plan = await planOf('inspect', { key: 'a' });
    expect(plan).toContainEqual(expect.stringMatching(/\(open=\? AND category=\?\)$/));
  });

  test.each([
    ['inspect', { key: 'a' }],
    ['post', someDraft()],
  ])('%s finds a seller’s listings and their repeats without reading the others', async (name, input) => {
    const plan = await planOf(name, input);
    expect(plan).toContainEqual(expect.stringMatching(/^SEARCH listing .*\(seller=\?/));
    expect(plan.filter((step) => WHOLE_TABLE.test(step))).toEqual([]);
  });
});
