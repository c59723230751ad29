import { derivedTableSql } from '../server/derived-sql.ts';
import type { Audience, ServerPart } from '../server/description.ts';
import { GUARDED } from '../server/frame-sql.ts';
import { SYLLABLES } from './folding.ts';
import { LONGEST_TEXT, textFunctions } from './server-text.ts';
import { BEGINNINGS } from './ts-query.ts';

/** What the search of every table rests on. */
export const SEARCH_ON_SERVER: ServerPart = {
  get sql() {
    return `
      CREATE EXTENSION IF NOT EXISTS pg_trgm SCHEMA public;
      ${textFunctions()}

      CREATE OR REPLACE FUNCTION with_beginnings(tokens text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
        BEGIN
          RETURN tokens || ARRAY(SELECT '${BEGINNINGS.mark}' || left(token, letters)
            FROM unnest(tokens) token, generate_series(${BEGINNINGS.shortest}, least(length(token), ${BEGINNINGS.longest})) letters);
        END $$;

      CREATE OR REPLACE FUNCTION every_language(translated jsonb) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
        BEGIN RETURN (SELECT coalesce(string_agg(value, E'\\n'), '') FROM jsonb_each_text(translated)); END $$;

      -- Each word of a plain query, as the beginning of a word or as its pairs of syllables.
      CREATE OR REPLACE FUNCTION search_query(typed text) RETURNS tsquery IMMUTABLE LANGUAGE sql RETURN (
        SELECT string_agg(quote_literal(token) || CASE WHEN token ~ '^([${SYLLABLES}]{2}|[0-9]+)$' THEN '' ELSE ':*' END, ' & ')::tsquery
        FROM regexp_split_to_table(left(typed, 300), '\\s+') AS word, unnest(changgu.search_tokens(word)) AS token);`;
  },
  grants: { site: ['EXECUTE ON FUNCTION search_fold, search_tokens, search_query'] },
};

export interface SearchedTable {
  /** The kind's name. Its `title` is JSONB, keyed by language. */
  table: string;
  /** SQL for what is searched beside the titles: in all languages, and in English. */
  text: string;
  english: string;
  /** The rows that a website's visitors may find. */
  shown?: string;
  /** SQL for an array of the shelves that a row is on. A desk may search one. Each begins with `#`, as no word does. */
  shelves?: string;
  /** The desks that may read every row. */
  desks: Audience;
  /** Desks search the server for the rows that they do not hold. Its index is then larger, so keep `text` short. */
  heldInPart?: boolean;
}

/**
 * GIN finds every row that holds a word before it gives the first. So a hundredth of the rows, a tenth and the rest are
 * indexed apart and read in that order: a search for a common word has its fill long before the last.
 */
const SAMPLES = ['lot < 1', 'lot >= 1 AND lot < 10', 'lot >= 10'];

/** Every search reads all of the tokens that wait to be merged, so their list is kept to so many kilobytes. */
const PENDING = 'WITH (gin_pending_list_limit = 256)';

const INDEXED = { english: 'search_english', simple: 'search_simple', titles: 'search_titles gin_trgm_ops' };

/** A word may be in a great many rows. Only so many of them are ranked for a website's visitor. */
const WEIGHED = 5000;

/** A typo in a word of nine letters leaves about half of its trigrams. */
const CLOSE_ENOUGH = `set_config('pg_trgm.word_similarity_threshold', '0.4', true)`;

/** A table of its own, so that an edit of anything but these texts writes to none of its indexes. */
function indexOf(searched: SearchedTable): string {
  const { table, text, english, shown = 'true', shelves = `'{}'::text[]`, heldInPart } = searched;
  const tokens = `search_tokens(every_language(title) || E'\\n' || text)`;
  const name = `${table}_search`;
  const cut = (written: string) => `left(coalesce(${written}, ''), ${LONGEST_TEXT})`;
  const indexes = Object.entries(INDEXED).flatMap(([purpose, column]) =>
    SAMPLES.map(
      (sample, number) =>
        `CREATE INDEX IF NOT EXISTS ${name}_${purpose}_${number} ON ${name} USING gin (${column}) ${PENDING} WHERE ${sample};`,
    ),
  );
  return derivedTableSql({
    name,
    source: table,
    columns: { title: 'title', text: cut(text), english: cut(english), shown, shelves },
    further: `
      ALTER TABLE ${name}
        ADD COLUMN IF NOT EXISTS lot integer GENERATED ALWAYS AS (abs(hashtext(id) % 100)) STORED,
        ADD COLUMN IF NOT EXISTS search_english tsvector GENERATED ALWAYS AS (
          setweight(to_tsvector('english', ${cut("title ->> 'en'")}), 'A') || to_tsvector('english', english)) STORED,
        ADD COLUMN IF NOT EXISTS search_simple tsvector GENERATED ALWAYS AS (
          array_to_tsvector(${heldInPart ? `with_beginnings(${tokens})` : tokens} || shelves)) STORED,
        ADD COLUMN IF NOT EXISTS search_titles text GENERATED ALWAYS AS (search_fold(every_language(title))) STORED;
      ${indexes.join('\n')}
      CREATE OR REPLACE VIEW ${table}_index AS
        ${SAMPLES.map((sample) => `SELECT * FROM ${name} WHERE ${sample}`).join(' UNION ALL ')};`,
  });
}

const forWebsites = (table: string, rows = `${table}_index`) => `
    CREATE OR REPLACE FUNCTION search_${table}(query text, page integer DEFAULT 20) RETURNS TABLE (id text, tier text)
    LANGUAGE plpgsql ${GUARDED} AS $$
      #variable_conflict use_column
      DECLARE
        words tsquery := search_query(query);
        stems tsquery := CASE WHEN query !~ '[^ -~]' AND to_tsvector('english', query) <> '' THEN plainto_tsquery('english', query) END;
        folded text := search_fold(left(query, 300));
        matches text[] := ARRAY(
          SELECT id FROM (
            SELECT id, search_titles, search_english FROM ${rows}
            WHERE (search_simple @@ words OR search_english @@ stems) AND shown LIMIT ${WEIGHED}) found
          ORDER BY word_similarity(folded, search_titles) DESC, ts_rank(search_english, stems) DESC, length(search_titles), id
          LIMIT page);
      BEGIN
        RETURN QUERY SELECT unnest(matches), 'match';
        PERFORM ${CLOSE_ENOUGH};
        RETURN QUERY SELECT id, 'similar' FROM (
            SELECT id, search_titles FROM ${rows}
            WHERE folded <% search_titles AND id <> ALL (matches) AND shown LIMIT ${WEIGHED}) alike
          ORDER BY word_similarity(folded, search_titles) DESC, length(search_titles) LIMIT page - cardinality(matches);
      END $$;`;

const forDesks = (table: string, rows = `${table}_index`) => `
    CREATE OR REPLACE FUNCTION ${table}_candidates(
      every tsquery, parts tsquery[], initials text, folded text, page integer, shelf text)
    RETURNS SETOF text LANGUAGE plpgsql ${GUARDED} AS $$
      DECLARE
        shelved tsquery := CASE WHEN shelf <> '' THEN array_to_tsvector(ARRAY[shelf])::text::tsquery END;
        matches text[] := ARRAY(
          SELECT id FROM (
            SELECT id, search_titles FROM ${rows}
            WHERE search_simple @@ coalesce(every && shelved, every) AND (initials IS NULL OR search_titles ~ initials)
            LIMIT 3 * page) found
          ORDER BY length(search_titles), id LIMIT page);
      BEGIN
        IF every IS NULL AND initials IS NOT NULL THEN
          matches := ARRAY(
            SELECT id FROM ${rows} WHERE search_titles ~ initials AND (shelved IS NULL OR search_simple @@ shelved) LIMIT page);
        END IF;
        RETURN QUERY SELECT unnest(matches);
        IF cardinality(matches) = page THEN RETURN; END IF;

        RETURN QUERY SELECT id FROM unnest(parts) AS part, LATERAL (
            SELECT id FROM ${rows} WHERE search_simple @@ coalesce(part && shelved, part) LIMIT 8 * page) holders
          GROUP BY id ORDER BY count(*) DESC LIMIT page;

        -- Trigrams cost more with every row, so they are asked only about a word that no row has.
        IF EXISTS (SELECT FROM unnest(search_tokens(folded)) AS token, search_query(token) AS word
                   WHERE NOT EXISTS (SELECT FROM ${rows} WHERE search_simple @@ word OFFSET 0)) THEN
          PERFORM ${CLOSE_ENOUGH};
          RETURN QUERY SELECT id FROM (
              SELECT id, search_titles FROM ${rows}
              WHERE folded <% search_titles AND (shelved IS NULL OR search_simple @@ shelved) LIMIT 25 * page) alike
            ORDER BY word_similarity(folded, search_titles) DESC LIMIT page;
        END IF;
      END $$;`;

/** The index, `search_TABLE` for websites and, where they hold only part of it, `TABLE_candidates` for desks. */
export function searchOnServer(searched: SearchedTable): Required<ServerPart> {
  const { table, desks, heldInPart } = searched;
  const search = `EXECUTE ON FUNCTION search_${table}`;
  return {
    sql: [indexOf(searched), forWebsites(table), heldInPart ? forDesks(table) : ''].join('\n'),
    grants: {
      [desks]: [heldInPart ? `${search}, ${table}_candidates` : search],
      site: [search, `SELECT ON ${table}_index`],
    },
  };
}
