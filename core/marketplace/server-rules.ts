// The rules of states.ts again, for rows that a website writes by SQL. One table of cases tests both.
import { DAY } from '../calendar.ts';
import { BYTEWISE } from '../server/columns.ts';
import { derivedTableSql } from '../server/derived-sql.ts';
import type { KindOnServer } from '../server/description.ts';
import { GUARDED } from '../server/frame-sql.ts';
import { columnOf } from '../store/kind.ts';
import { CONTENT_FIELDS, EXPIRES_DAYS, HELD_DAYS, isOpen, LIMITS, REPORT_REASONS, STANDING_FIELDS } from './listing.ts';
import { PRICE_SAMPLE, ruleFields } from './rule.ts';

const OPEN = isOpen('status');
const tuple = (row: string, fields: readonly string[]) =>
  `(${fields.map((field) => `${row}.${columnOf(field)}`).join()})`;
const json = (row: string, fields: readonly string[]) =>
  `jsonb_build_object(${fields.map((field) => `'${field}', ${row}.${columnOf(field)}`).join()})`;
const differ = (fields: readonly string[]) => `${tuple('NEW', fields)} IS DISTINCT FROM ${tuple('OLD', fields)}`;

/** The decisions once the last of them can no longer be undone. */
const settled = (decisions: string) => `${decisions} #- '{-1,undo}'`;

const INDEXES = Object.entries({
  newest: `(posted_at, id) WHERE ${OPEN}`,
  newest_of_category: `(category ${BYTEWISE}, posted_at, id) WHERE ${OPEN}`,
  price: `(price, id) WHERE ${OPEN}`,
  price_of_category: `(category ${BYTEWISE}, price, id) WHERE ${OPEN}`,
  closed: `(posted_at, id) WHERE NOT ${OPEN}`,
  closed_of_category: `(category ${BYTEWISE}, posted_at, id) WHERE NOT ${OPEN}`,
  seller: `(seller ${BYTEWISE}, posted_at)`,
  touch: '(touched_at)',
  queue: '(queued_at) WHERE queued_at IS NOT NULL',
}).map(([name, index]) => `CREATE INDEX IF NOT EXISTS listing_by_${name} ON public.listing ${index};`);

const CHECKS = `
CREATE OR REPLACE FUNCTION is_translated(field jsonb, longest integer) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
  BEGIN
    RETURN CASE WHEN jsonb_typeof(field) = 'object' THEN NOT EXISTS (
      SELECT FROM jsonb_each(field) WHERE key !~ '^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$' OR jsonb_typeof(value) <> 'string'
        -- As a desk counts: an emoji is two.
        OR length(regexp_replace(value #>> '{}', '[\\U00010000-\\U0010FFFF]', '..', 'g')) > longest) END;
  END $$;

CREATE OR REPLACE FUNCTION check_listing() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE wrong text := CASE
    WHEN length(NEW.key) NOT BETWEEN 1 AND ${LIMITS.key} OR NEW.key <> OLD.key THEN 'key'
    WHEN length(NEW.seller) NOT BETWEEN 1 AND ${LIMITS.seller} THEN 'seller'
    WHEN NEW.authored !~ '^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$' THEN 'authored'
    WHEN is_translated(NEW.title, ${LIMITS.title}) IS NOT true OR NEW.title = '{}' THEN 'title'
    WHEN is_translated(NEW.description, ${LIMITS.description}) IS NOT true THEN 'description'
    WHEN length(NEW.category) NOT BETWEEN 1 AND ${LIMITS.category} THEN 'category'
    WHEN NEW.price > ${LIMITS.price} THEN 'price'
    WHEN length(NEW.place) > ${LIMITS.place} THEN 'place'
    WHEN NEW.photos::text !~ '^\\[("[0-9a-f]{64}"(, )?)*]$' OR jsonb_array_length(NEW.photos) > ${LIMITS.photos} THEN 'photos' END;
  BEGIN
    IF wrong IS NOT NULL THEN PERFORM refuse('marketplace.badField', jsonb_build_object('field', wrong)); END IF;
    RETURN NEW;
  END $$;
-- For whoever writes by SQL. A desk has checked its listings by the same limits.
CREATE OR REPLACE TRIGGER a_check BEFORE INSERT OR UPDATE ON public.listing FOR EACH ROW
  WHEN (current_user = session_user) EXECUTE FUNCTION check_listing();

-- A website writes what sellers say, and may mark an item sold. It cannot approve.
CREATE OR REPLACE FUNCTION guard_listing() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      SELECT 'pending', '', changgu.now_ms(), '[]', NULL, '[]', 1, changgu.now_ms(), changgu.now_ms()
      INTO NEW.status, NEW.reason, NEW.queued_at, NEW.reports, NEW.reviewed, NEW.decisions, NEW.edition, NEW.posted_at, NEW.edited_at;
    ELSIF ${differ(['seller', 'reason', 'queuedAt', 'reports', 'reviewed', 'decisions', 'edition', 'postedAt', 'editedAt'])}
      OR NEW.status <> OLD.status AND NOT (NEW.status = 'sold' AND ${isOpen('OLD.status')}) THEN
      PERFORM changgu.refuse('common.notAllowed');
    END IF;
    RETURN NEW;
  END $$;
CREATE OR REPLACE TRIGGER b_guard BEFORE INSERT OR UPDATE ON public.listing FOR EACH ROW
  WHEN (CASE WHEN current_user = session_user THEN is_site() END) EXECUTE FUNCTION guard_listing();`;

const EDITS = `
CREATE OR REPLACE FUNCTION is_odd_price(of_category text, asked bigint) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT asked > 0 AND coalesce(rule.enabled, true) AND usual.prices >= ${PRICE_SAMPLE.least}
    AND (asked * times < usual.low OR asked > usual.high * times)
  FROM (
    SELECT count(*) AS prices, percentile_disc(0.25) WITHIN GROUP (ORDER BY price) AS low,
      percentile_disc(0.75) WITHIN GROUP (ORDER BY price) AS high
    FROM (SELECT price FROM public.listing WHERE ${OPEN} AND category = of_category AND price > 0
          ORDER BY posted_at DESC LIMIT ${PRICE_SAMPLE.most}) latest) usual
  LEFT JOIN public.listing_rule rule ON rule.id = 'price',
  coalesce(rule.factor, ${ruleFields.shape.factor.parse(undefined)}) AS times $$;

CREATE OR REPLACE FUNCTION review_listing() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      NEW.queued_at := now_ms();
    ELSIF NEW.edition > OLD.edition THEN
      -- Whoever raises the edition has followed these rules already, though perhaps by a wrong clock.
      IF abs(NEW.touched_at - now_ms()) > ${DAY} THEN NEW.touched_at := now_ms(); END IF;
    ELSIF ${differ(['status', 'decisions', 'edition'])} AND is_desk() THEN
      PERFORM refuse('marketplace.changedMeanwhile');
    ELSIF ${differ([...CONTENT_FIELDS, 'status', 'authored'])} THEN
      NEW.edition := OLD.edition + 1;
      NEW.touched_at := now_ms();
      NEW.decisions := ${settled('OLD.decisions')};
      IF ${differ(CONTENT_FIELDS)} THEN NEW.edited_at := now_ms(); END IF;
      IF NEW.status <> OLD.status THEN
        NEW.queued_at := CASE WHEN NEW.status = 'pending' THEN coalesce(OLD.queued_at, now_ms()) END;
        IF NEW.status = 'sold' THEN NEW.reason := ''; END IF;
      ELSIF OLD.status NOT IN ('pending', 'sold', 'removed') AND (
        ${differ(CONTENT_FIELDS.filter((field) => field !== 'price'))}
        OR NEW.price <> OLD.price AND (OLD.status <> 'approved' OR is_odd_price(NEW.category, NEW.price))) THEN
        SELECT 'pending', '', coalesce(OLD.queued_at, now_ms()), ${json('OLD', CONTENT_FIELDS)}
        INTO NEW.status, NEW.reason, NEW.queued_at, NEW.reviewed;
      END IF;
    END IF;
    RETURN NEW;
  END $$;
CREATE OR REPLACE TRIGGER c_review BEFORE UPDATE ON public.listing FOR EACH ROW EXECUTE FUNCTION review_listing();
CREATE OR REPLACE TRIGGER c_queue BEFORE INSERT ON public.listing FOR EACH ROW
  WHEN (NEW.status = 'pending' AND NEW.queued_at IS NULL) EXECUTE FUNCTION review_listing();

CREATE OR REPLACE FUNCTION refuse_suspended() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE suspended text;
  BEGIN
    IF TG_OP = 'INSERT' THEN
      SELECT id INTO suspended FROM seller_suspension WHERE id IN (SELECT seller FROM new_rows WHERE ${OPEN});
    ELSE
      SELECT id INTO suspended FROM seller_suspension WHERE id = NEW.seller;
    END IF;
    IF FOUND THEN PERFORM refuse('marketplace.suspended', jsonb_build_object('seller', suspended)); END IF;
    RETURN NULL;
  END $$;
CREATE OR REPLACE TRIGGER posted AFTER INSERT ON public.listing REFERENCING NEW TABLE new_rows EXECUTE FUNCTION refuse_suspended();
CREATE OR REPLACE TRIGGER reopened AFTER UPDATE ON public.listing FOR EACH ROW
  WHEN (OLD.status IN ('rejected', 'expired') AND ${isOpen('NEW.status')}) EXECUTE FUNCTION refuse_suspended();`;

const FUNCTIONS = `
-- False if it added nothing: the listing is not on offer, or this buyer has reported it already.
CREATE OR REPLACE FUNCTION report_listing(listing_key text, reporter text, why text, note text DEFAULT '') RETURNS boolean
LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF (why IN ('${REPORT_REASONS.join("', '")}') AND length(reporter) BETWEEN 1 AND ${LIMITS.seller}) IS NOT true THEN
      PERFORM refuse('marketplace.badField', '{"field": "reporter, why"}');
    END IF;
    UPDATE listing SET
      reports = reports || jsonb_build_object(
        'reporter', reporter, 'reason', why, 'note', left(coalesce(note, ''), ${LIMITS.note / 2}), 'at', now_ms()),
      queued_at = coalesce(queued_at, now_ms()), decisions = ${settled('decisions')}, edition = edition + 1, touched_at = now_ms()
    WHERE id = listing_key AND status IN ('pending', 'approved') AND jsonb_array_length(reports) < ${LIMITS.reports}
      AND NOT reports @> jsonb_build_array(jsonb_build_object('reporter', reporter));
    RETURN FOUND;
  END $$;

-- A desk takes down the listings that it holds. These are the others.
CREATE OR REPLACE FUNCTION follow_suspension() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      UPDATE listing SET
        status = 'removed', reason = NEW.reason, queued_at = NULL, reports = '[]', reviewed = NULL,
        edition = edition + 1, touched_at = now_ms(),
        decisions = (${settled('decisions')}) || jsonb_build_object(
          'verdict', 'removed', 'reasons', '["suspended"]'::jsonb, 'reviewer', NEW.reviewer, 'at', now_ms(),
          'waited', NULL, 'undo', ${json('listing', STANDING_FIELDS)})
      WHERE seller = NEW.seller AND ${OPEN};
    ELSE
      UPDATE listing SET
        (status, reason, queued_at, reports, reviewed) = (
          SELECT * FROM jsonb_to_record(decisions #> '{-1,undo}')
          AS undo(status text, reason text, "queuedAt" bigint, reports jsonb, reviewed jsonb)),
        decisions = decisions - -1, edition = edition + 1, touched_at = now_ms()
      WHERE seller = OLD.seller AND status = 'removed' AND decisions -> -1 ? 'undo' AND decisions #> '{-1,reasons}' ? 'suspended';
    END IF;
    RETURN NULL;
  END $$;
CREATE OR REPLACE TRIGGER follow AFTER INSERT OR DELETE ON public.seller_suspension FOR EACH ROW EXECUTE FUNCTION follow_suspension();

CREATE OR REPLACE FUNCTION expire_listings() RETURNS void LANGUAGE sql ${GUARDED} AS $$
  UPDATE listing SET status = 'expired', reason = '', decisions = ${settled('decisions')}, edition = edition + 1, touched_at = now_ms()
  WHERE id IN (
    SELECT id FROM listing WHERE ${OPEN} AND queued_at IS NULL AND touched_at < now_ms() - ${EXPIRES_DAYS * DAY}
    LIMIT 1000 FOR UPDATE SKIP LOCKED) $$;`;

const PRINT = `
CREATE OR REPLACE FUNCTION listing_print(texts jsonb) RETURNS uuid LANGUAGE sql IMMUTABLE
  RETURN md5(nullif(lower(regexp_replace(texts::text, '[[:space:][:punct:]]+', '', 'g')), ''))::uuid;`;

const LIKENESS = derivedTableSql({
  name: 'listing_likeness',
  source: 'listing',
  columns: { title_print: 'listing_print(title)', description_print: 'listing_print(description)', photos: 'photos' },
  further: `
    CREATE INDEX IF NOT EXISTS listing_by_title ON listing_likeness (title_print, description_print);
    CREATE INDEX IF NOT EXISTS listing_by_description ON listing_likeness (description_print);
    CREATE INDEX IF NOT EXISTS listing_by_photo ON listing_likeness USING gin (photos jsonb_path_ops) WITH (fastupdate = off);

    -- A few listings each with the same title, the same description, both, or one of the same photos.
    CREATE OR REPLACE FUNCTION listings_like(jsonb, jsonb, text[]) RETURNS SETOF text LANGUAGE plpgsql STABLE ${GUARDED} AS $$
      DECLARE title uuid := listing_print($1); description uuid := listing_print($2);
      BEGIN
        RETURN QUERY (SELECT id FROM listing_likeness WHERE title_print = title AND description_print = description LIMIT 5)
        UNION (SELECT id FROM listing_likeness WHERE title_print = title LIMIT 5)
        UNION (SELECT id FROM listing_likeness WHERE description_print = description LIMIT 5)
        UNION SELECT id FROM unnest($3) hash,
          LATERAL (SELECT id FROM listing_likeness WHERE photos @> jsonb_build_array(hash) LIMIT 3) same;
      END $$;`,
});

export const LISTING_ON_SERVER: KindOnServer = {
  site: 'write',
  unordered: true,
  holds: `queued_at IS NOT NULL OR touched_at > (SELECT changgu.now_ms()) - ${HELD_DAYS * DAY}`,
  defaults: { postedAt: 'changgu.now_ms()', editedAt: 'changgu.now_ms()', touchedAt: 'changgu.now_ms()' },
  sql: [...INDEXES, CHECKS, EDITS, FUNCTIONS, PRINT, LIKENESS].join('\n'),
  grants: {
    site: ['EXECUTE ON FUNCTION report_listing'],
    review: ['EXECUTE ON FUNCTION expire_listings, listings_like'],
  },
};
