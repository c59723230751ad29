// Listings by the thousand, in made-up words, for benchmarks and query plans.
import { randomInt } from 'node:crypto';
import { DAY } from '#core/calendar.ts';
import { CATEGORIES, EXPIRES_DAYS, HELD_DAYS } from '#core/marketplace/listing.ts';
import { setUpServer } from '#core/server/administration.ts';

export const pick = (list) => list[randomInt(list.length)];
const syllable = () => pick('bcdfghjklmnprstvz') + pick('aeiou');

const WORDS = [...new Set(Array.from({ length: 5000 }, () => syllable() + syllable() + syllable()))];
/** Some words are far more common than others, as in real text. `share` is from 0, the commonest, to 1. */
export const someWord = (share = Math.random()) => WORDS[Math.floor(WORDS.length * share ** 3)];
export const someText = (length) => Array.from({ length }, () => someWord()).join(' ');

export const someDraft = (sellers = 1e9) => ({
  seller: `seller-${randomInt(sellers)}`,
  title: { en: someText(4) },
  description: { en: someText(20) },
  category: pick(CATEGORIES),
  price: 1000 * randomInt(1, 500),
});

const textInSql = (length) =>
  `jsonb_build_object('en', concat_ws(' ', ${Array(length).fill('(SELECT $1::jsonb) ->> floor($3 * random() ^ 3)::int').join()}))`;

/**
 * Gives a server `size` listings, `m-1` the newest. A desk holds the first tenth, of which `waiting` are in the queue.
 * A third of the rest are sold. The table is loaded bare, and `server setup` puts its indexes back.
 */
export async function fillServer(server, size, waiting = Math.ceil(size / 200)) {
  const indexes = await server.sql(
    `SELECT indexname FROM pg_indexes WHERE tablename = 'listing' AND indexname <> 'listing_pkey'`,
  );
  await server.sql(`
    DROP INDEX ${indexes.map(({ indexname }) => `public.${indexname}`).join()};
    ALTER TABLE listing DISABLE TRIGGER USER;
    ALTER DATABASE ${server.database} SET maintenance_work_mem = '512MB'`);

  const age = `CASE WHEN n <= ${size / 10} THEN 0 ELSE ${HELD_DAYS * DAY} END + n::bigint * ${(EXPIRES_DAYS - HELD_DAYS - 1) * DAY} / ${size}`;
  const insert = (from, to) =>
    server.sql(
      `INSERT INTO listing (id, key, row_version, seller, title, description, category, price, photos, status,
         queued_at, posted_at, edited_at, touched_at)
       SELECT 'm-' || n, 'm-' || n, 1, 'seller-' || floor(random() * ${size / 5}), ${textInSql(4)}, ${textInSql(20)},
         ($2::text[])[1 + n % cardinality($2)], 1000 * (1 + floor(random() * 500)),
         CASE WHEN n > ${waiting} THEN jsonb_build_array(encode(sha256(n::text::bytea), 'hex')) ELSE '[]' END,
         CASE WHEN n <= ${waiting} THEN 'pending' WHEN n % 3 = 0 THEN 'sold' ELSE 'approved' END,
         CASE WHEN n <= ${waiting} THEN at END, at, at, at
       FROM generate_series(${from}, ${to}, -1) n, LATERAL (SELECT ${Date.now()} - (${age}) AS at) posting`,
      [JSON.stringify(WORDS), CATEGORIES, WORDS.length],
    );
  const half = Math.floor(size / 2);
  await Promise.all([insert(size, half + 1), insert(half, 1)]);

  await server.sql(`
    ALTER TABLE listing ENABLE TRIGGER USER;
    INSERT INTO popularity (kind, record, views, likes)
    SELECT 'listing', id, 1 + floor(500 * random() ^ 4), 0 FROM listing WHERE random() < 0.1`);
  await setUpServer({ postgres: server.postgres }, server.areas);
  await server.sql('VACUUM ANALYZE listing, popularity, changgu.listing_search, changgu.listing_likeness');
}
