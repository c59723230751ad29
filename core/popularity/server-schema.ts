import type { ServerPart } from '../server/description.ts';
import { GUARDED } from '../server/frame-sql.ts';

export const POPULARITY_ON_SERVER: ServerPart = {
  sql: `
    CREATE TABLE IF NOT EXISTS public.popularity (
      kind text NOT NULL,
      record text COLLATE "C" NOT NULL,
      views bigint NOT NULL,
      likes bigint NOT NULL,
      changed xid8 NOT NULL DEFAULT pg_current_xact_id(),
      PRIMARY KEY (kind, record)
    );
    CREATE INDEX IF NOT EXISTS popularity_by_change ON public.popularity (changed);
    CREATE INDEX IF NOT EXISTS popularity_by_views ON public.popularity (kind, views, record);

    CREATE TABLE IF NOT EXISTS counted_batch (id text PRIMARY KEY, added_at timestamptz NOT NULL DEFAULT now());
    CREATE INDEX IF NOT EXISTS counted_batch_by_age ON counted_batch (added_at);

    -- The sums of the batches with these ids. A field that a website misspelt is skipped.
    CREATE OR REPLACE FUNCTION sums_of(batches jsonb, ids text[])
    RETURNS TABLE (kind text, record text, views bigint, likes bigint) IMMUTABLE LANGUAGE sql AS $$
      SELECT part[2], part[3],
             coalesce(sum(value::bigint) FILTER (WHERE part[1] = 'views'), 0),
             coalesce(sum(value::bigint) FILTER (WHERE part[1] = 'likes'), 0)
      FROM unnest(ids) AS id, jsonb_each_text(batches -> id), regexp_match(key, '^(views|likes):([a-z_]+):(.+)$') AS part
      WHERE part IS NOT NULL AND length(key) <= 500 AND value ~ '^-?[0-9]{1,12}$'
      GROUP BY 1, 2 ORDER BY 1, 2 $$;

    -- A batch's id is stored in the transaction that adds it, so of two flushers one waits and then adds nothing.
    -- Both inserts go in order, so flushers cannot deadlock.
    CREATE OR REPLACE FUNCTION add_counts(batches jsonb) RETURNS void LANGUAGE sql ${GUARDED} AS $$
      WITH new AS (
        INSERT INTO counted_batch (id) SELECT jsonb_object_keys(batches) ORDER BY 1 ON CONFLICT DO NOTHING RETURNING id)
      INSERT INTO popularity AS stored (kind, record, views, likes) SELECT * FROM sums_of(batches, ARRAY(SELECT id FROM new))
      ON CONFLICT (kind, record) DO UPDATE
      SET views = stored.views + excluded.views, likes = stored.likes + excluded.likes, changed = excluded.changed;

      DELETE FROM counted_batch WHERE id IN (
        SELECT id FROM counted_batch WHERE added_at < now() - interval '1 year' FOR UPDATE SKIP LOCKED) $$;

    -- Whatever commits after this reading has an id of at least \`horizon\`. One from before a restore reads everything.
    CREATE OR REPLACE FUNCTION read_counts(since xid8, batches jsonb)
    RETURNS TABLE (horizon text, stored json, pending json) STABLE LANGUAGE sql ${GUARDED} AS $$
      SELECT pg_snapshot_xmin(pg_current_snapshot())::text,
        (SELECT coalesce(json_agg(each_one), '[]') FROM (
           SELECT kind, record, views, likes FROM popularity
           WHERE changed >= CASE WHEN since <= pg_snapshot_xmax(pg_current_snapshot()) THEN since ELSE '0' END) AS each_one),
        (SELECT coalesce(json_agg(each_one), '[]') FROM sums_of(batches, ARRAY(
           SELECT sent FROM jsonb_object_keys(batches) AS sent WHERE NOT EXISTS (SELECT FROM counted_batch WHERE id = sent))) AS each_one) $$;`,
  grants: {
    all: ['SELECT ON public.popularity', 'EXECUTE ON FUNCTION add_counts, read_counts'],
    site: ['SELECT ON public.popularity'],
  },
};
