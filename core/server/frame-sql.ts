// The part of the server's schema that is the same for every kind. docs/sql.md describes it.

/** Raised when desk and server can no longer understand each other. A desk with a lower number is told to update. */
export const PROTOCOL = 1;

export const WAKE_CHANNEL = 'changgu';

/** How many earlier versions of a record the change log remembers. */
export const PAST_VERSIONS = 32;

export const OUTCOME_DAYS = 90;

/**
 * Functions that desks call run as the schema's owner and take their caller from `session_user`. Their plans are kept
 * from when a table was empty, so they are told to use its indexes.
 */
export const GUARDED = `SECURITY DEFINER SET search_path = changgu, public, pg_temp SET enable_seqscan = off SET jit = off`;

/** What every desk and website may call, since policies, defaults and triggers do. */
export const COMMON_FUNCTIONS = ['caller', 'has_area', 'is_desk', 'is_site', 'refuse', 'now_ms', 'next_version'];
export const DESK_FUNCTIONS = [
  'greet',
  'changes',
  'inventory',
  'records',
  'push',
  'missing_attachments',
  'put_attachment',
  'get_attachment',
  'prune',
];

export const TABLES = `
CREATE SCHEMA IF NOT EXISTS changgu;

CREATE TABLE IF NOT EXISTS changgu.installation (
  single boolean PRIMARY KEY DEFAULT true CHECK (single),
  protocol integer NOT NULL,
  redis text,
  epoch uuid NOT NULL DEFAULT gen_random_uuid()
);

CREATE TABLE IF NOT EXISTS changgu.kind (
  name text PRIMARY KEY,
  area text NOT NULL,
  shared boolean NOT NULL, -- desks without the area may read some of its rows
  fields text[] NOT NULL
);

CREATE TABLE IF NOT EXISTS changgu.member (
  name text PRIMARY KEY,
  role name NOT NULL UNIQUE,
  site boolean NOT NULL,
  areas text[] NOT NULL,
  revoked boolean NOT NULL DEFAULT false,
  inherited boolean NOT NULL DEFAULT false, -- known only from its role, which outlived an earlier database
  forgotten bigint NOT NULL DEFAULT 0 -- the time of its newest outcome that was pruned
);

-- The outbox. A new change replaces the record's earlier one, so the log prunes itself and no cursor is ever too old.
CREATE TABLE IF NOT EXISTS changgu.change (
  kind text COLLATE "C" NOT NULL,
  record text COLLATE "C" NOT NULL,
  version bigint NOT NULL,
  deleted boolean NOT NULL,
  xid xid8 NOT NULL DEFAULT pg_current_xact_id(),
  past bigint[] NOT NULL DEFAULT '{}', -- newest first
  restored bigint NOT NULL DEFAULT 0, -- the newest lost version that a desk has given back
  stands_in boolean NOT NULL DEFAULT false, -- this change is that giving back
  PRIMARY KEY (kind, record)
);
CREATE INDEX IF NOT EXISTS change_by_xid ON changgu.change (xid);

-- With neither version nor failure, the record had moved.
CREATE TABLE IF NOT EXISTS changgu.outcome (
  entry uuid PRIMARY KEY,
  role name NOT NULL DEFAULT session_user,
  at timestamptz NOT NULL DEFAULT now(),
  version bigint,
  amended boolean NOT NULL DEFAULT false,
  failure jsonb
);

CREATE TABLE IF NOT EXISTS changgu.attachment (
  kind text NOT NULL,
  hash text NOT NULL GENERATED ALWAYS AS (encode(sha256(bytes), 'hex')) STORED,
  bytes bytea NOT NULL,
  wanted_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (kind, hash)
);`;

const CALLERS = `
CREATE OR REPLACE FUNCTION caller() RETURNS text LANGUAGE sql STABLE ${GUARDED}
  RETURN (SELECT name FROM member WHERE role = session_user AND NOT revoked);

CREATE OR REPLACE FUNCTION has_area(area text) RETURNS boolean LANGUAGE sql STABLE ${GUARDED}
  RETURN EXISTS (
    SELECT FROM member WHERE role = session_user AND NOT revoked AND NOT site AND (area = 'all' OR area = ANY (areas)));

CREATE OR REPLACE FUNCTION is_desk() RETURNS boolean LANGUAGE sql STABLE RETURN has_area('all');

CREATE OR REPLACE FUNCTION is_site() RETURNS boolean LANGUAGE sql STABLE ${GUARDED}
  RETURN EXISTS (SELECT FROM member WHERE role = session_user AND NOT revoked AND site);

CREATE OR REPLACE FUNCTION refuse(code text, params jsonb DEFAULT '{}') RETURNS void LANGUAGE plpgsql AS $$
  BEGIN RAISE EXCEPTION USING MESSAGE = code, DETAIL = params::text, ERRCODE = 'CG001'; END $$;

CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint LANGUAGE sql STABLE
  RETURN (date_part('epoch', now()) * 1000)::bigint;

-- Microseconds rather than a count, which would repeat itself after a restore.
CREATE OR REPLACE FUNCTION next_version(previous bigint) RETURNS bigint LANGUAGE sql
  RETURN greatest(previous + 1, (date_part('epoch', clock_timestamp()) * 1000000)::bigint);

CREATE OR REPLACE FUNCTION require_desk() RETURNS void LANGUAGE plpgsql STABLE AS $$
  BEGIN IF NOT is_desk() THEN PERFORM refuse('sync.revoked'); END IF; END $$;

CREATE OR REPLACE FUNCTION require_kind(wanted text, writing boolean) RETURNS void LANGUAGE plpgsql STABLE AS $$
  BEGIN
    PERFORM require_desk();
    IF NOT EXISTS (SELECT FROM kind WHERE name = wanted AND (has_area(area) OR shared AND NOT writing)) THEN
      PERFORM refuse('sync.areaMissing');
    END IF;
  END $$;`;

const logging = (rows: string, keepsPast = 'true') => `
  INSERT INTO change AS head (kind, record, version, deleted) ${rows}
  ON CONFLICT (kind, record) DO UPDATE SET
    version = excluded.version, deleted = excluded.deleted, xid = excluded.xid, stands_in = false,
    past = CASE WHEN ${keepsPast} THEN (head.version || head.past)[:${PAST_VERSIONS}] ELSE '{}' END,
    restored = CASE WHEN ${keepsPast} THEN head.restored ELSE 0 END`;

const TRIGGERS = `
CREATE OR REPLACE FUNCTION stamp_row() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    NEW.row_version := changgu.next_version(OLD.row_version);
    NEW.written_by := session_user;
    RETURN NEW;
  END $$;

CREATE OR REPLACE FUNCTION log_changes() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      -- A record that was never deleted, yet is inserted, was lost to TRUNCATE together with its past.
      ${logging('SELECT TG_TABLE_NAME, id, row_version, false FROM new_rows', 'head.deleted')};
    ELSIF TG_OP = 'DELETE' THEN
      ${logging('SELECT TG_TABLE_NAME, id, next_version(row_version), true FROM old_rows')};
    ELSE
      ${logging(`SELECT TG_TABLE_NAME, id, coalesce(n.row_version, next_version(o.row_version)), n.id IS NULL
        FROM new_rows n FULL JOIN old_rows o USING (id)`)};
    END IF;
    IF FOUND THEN PERFORM pg_notify('${WAKE_CHANNEL}', ''); END IF;
    RETURN NULL;
  END $$;

-- Whoever clears the log by hand takes from the desks what they had not pulled yet, so they must all look afresh.
CREATE OR REPLACE FUNCTION begin_epoch() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN UPDATE installation SET epoch = gen_random_uuid() WHERE single; RETURN NULL; END $$;
CREATE OR REPLACE TRIGGER cleared AFTER DELETE ON change EXECUTE FUNCTION begin_epoch();`;

const PULL = `
-- A cursor holds only within one life. A restart may reuse transaction ids; a restore or TRUNCATE makes new files.
CREATE OR REPLACE FUNCTION life() RETURNS text LANGUAGE plpgsql STABLE AS $$
  BEGIN
    RETURN md5(concat(
      date_part('epoch', pg_postmaster_start_time()),
      pg_relation_filenode('changgu.change'),
      (SELECT array_agg(areas::text) FROM member WHERE role = session_user),
      (SELECT array_agg((protocol, redis, epoch)) FROM installation),
      (SELECT array_agg((kind, pg_relation_filenode(to_regclass(format('public.%I', name)))) ORDER BY name) FROM kind)));
  END $$;

CREATE OR REPLACE VIEW readable_kind AS
  SELECT kind.name, fields FROM kind, member WHERE role = session_user AND (shared OR area = 'all' OR area = ANY (areas));

CREATE OR REPLACE FUNCTION greet() RETURNS json LANGUAGE plpgsql STABLE ${GUARDED} AS $$
  BEGIN
    PERFORM require_desk();
    RETURN (
      SELECT json_build_object(
        'protocol', protocol, 'redis', redis, 'name', name, 'areas', areas, 'forgotten', forgotten,
        'life', life(), 'now', now_ms(), 'snapshot', pg_current_snapshot()::text,
        'kinds', (SELECT coalesce(json_object_agg(k.name, k.fields), '{}') FROM readable_kind k))
      FROM installation, member WHERE role = session_user);
  END $$;

-- What the snapshot "since" could not see, however late it committed. STABLE, so all of it is read in one snapshot.
CREATE OR REPLACE FUNCTION changes(since pg_snapshot, most integer) RETURNS json LANGUAGE plpgsql STABLE ${GUARDED} AS $$
  DECLARE
    present pg_snapshot := pg_current_snapshot();
    readable text[] := ARRAY(SELECT name FROM readable_kind);
  BEGIN
    PERFORM require_desk();
    RETURN json_build_object('life', life(), 'now', now_ms(), 'snapshot', present::text, 'heads', (
      SELECT coalesce(json_agg(json_build_array(kind, record, version)), '[]') FROM (
        SELECT * FROM (
          SELECT kind, record, version FROM change WHERE xid = ANY (ARRAY(SELECT pg_snapshot_xip(since)))
          UNION ALL
          -- The upper bound keeps out the transaction ids of another cluster, which a restore brings along.
          SELECT kind, record, version FROM change
          WHERE xid >= pg_snapshot_xmax(since) AND xid < pg_snapshot_xmax(present)
        ) unseen WHERE kind = ANY (readable) LIMIT most
      ) page));
  END $$;

-- How the server's state of a record stands to the version that a desk knows.
CREATE OR REPLACE FUNCTION lineage(known bigint, version bigint, past bigint[], restored bigint, stands_in boolean)
RETURNS text LANGUAGE sql IMMUTABLE RETURN CASE
  WHEN known = 0 OR known = version THEN 'follows'
  WHEN version = 0 THEN CASE WHEN past IS NULL THEN 'unheard' ELSE 'behind' END
  WHEN known = ANY (past) OR known <= restored OR known < past[${PAST_VERSIONS}] THEN 'follows'
  WHEN version < known OR stands_in THEN 'behind'
  ELSE 'diverged' END;

CREATE OR REPLACE FUNCTION inventory(of_kind text, after text, most integer) RETURNS json
LANGUAGE plpgsql STABLE ${GUARDED} AS $$
  DECLARE answer json;
  BEGIN
    PERFORM require_kind(of_kind, false);
    EXECUTE format('SELECT %I($1, $2)', 'inventory_of_' || of_kind) INTO answer USING after, most;
    RETURN answer;
  END $$;

CREATE OR REPLACE FUNCTION records(of_kind text, known json) RETURNS json LANGUAGE plpgsql STABLE ${GUARDED} AS $$
  DECLARE answer json;
  BEGIN
    PERFORM require_kind(of_kind, false);
    EXECUTE format('SELECT %I($1)', 'records_of_' || of_kind) INTO answer USING known;
    RETURN answer;
  END $$;`;

const PUSH = `
-- Applies entries in one statement. If one of them fails it tries each alone, so that it holds up no other.
CREATE OR REPLACE FUNCTION attempt(of_kind text, action text, entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE state text; message text; detail text; rule text; field text;
  BEGIN
    EXECUTE format('SELECT %I($1, $2)', 'apply_to_' || of_kind) USING action, entries;
  EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS state = RETURNED_SQLSTATE, message = MESSAGE_TEXT, detail = PG_EXCEPTION_DETAIL,
      rule = CONSTRAINT_NAME, field = COLUMN_NAME;
    IF left(state, 2) IN ('08', '42', '53', '57', '58', 'XX') THEN
      RAISE; -- The server's trouble, not the entry's.
    ELSIF jsonb_array_length(entries) > 1 THEN
      PERFORM attempt(of_kind, action, jsonb_build_array(entry)) FROM jsonb_array_elements(entries) entry;
    ELSIF state NOT IN ('55P03', '40P01', '40001') THEN -- A locked row gets no outcome, and is sent again.
      INSERT INTO outcome (entry, failure) VALUES ((entries -> 0 ->> 'entry')::uuid, CASE
        WHEN state = '23505' AND rule IN (of_kind || '_pkey', of_kind || '_by_key') THEN NULL
        WHEN state = 'CG001' THEN jsonb_build_object('code', message, 'params', detail::jsonb)
        -- PostgreSQL's own detail quotes the row, which may be personal.
        ELSE jsonb_build_object('code', 'sync.ruleBroken', 'params', jsonb_build_object('rule',
          coalesce(nullif(rule, ''), nullif(field, ''), CASE WHEN state = 'P0001' THEN message ELSE state END))) END);
    END IF;
  END $$;

-- Each outcome commits with its effect, so an entry applies once however often it is sent.
CREATE OR REPLACE FUNCTION push(of_kind text, action text, entries jsonb, giving_back boolean) RETURNS json
LANGUAGE plpgsql ${GUARDED} SET lock_timeout = '1s' AS $$
  DECLARE
    ids uuid[] := ARRAY(SELECT entry FROM jsonb_to_recordset(entries) AS e(entry uuid));
    repeated uuid[];
  BEGIN
    PERFORM require_kind(of_kind, true);
    -- The same entries may still be running on a connection that the desk has given up.
    PERFORM pg_advisory_xact_lock(hashtext('changgu.push'), hashtext(session_user));
    repeated := ARRAY(SELECT entry FROM outcome WHERE entry = ANY (ids));
    IF repeated <> '{}' THEN
      entries := (SELECT coalesce(jsonb_agg(e), '[]') FROM jsonb_array_elements(entries) e
        WHERE (e ->> 'entry')::uuid <> ALL (repeated));
    END IF;
    PERFORM attempt(of_kind, action, entries);
    IF giving_back THEN
      UPDATE change SET restored = greatest(restored, least(e.restores, change.version)), stands_in = true
      FROM jsonb_to_recordset(entries) AS e(entry uuid, record text, restores bigint) JOIN outcome USING (entry)
      WHERE e.restores > 0 AND (change.kind, change.record, change.version) = (of_kind, e.record, outcome.version);
    END IF;
    RETURN (
      SELECT json_agg((
        SELECT json_build_array(version, amended OR repeated <> '{}', failure) FROM outcome WHERE entry = sent.id
      ) ORDER BY place) FROM unnest(ids) WITH ORDINALITY AS sent(id, place));
  END $$;`;

const ATTACHMENTS = `
CREATE OR REPLACE FUNCTION missing_attachments(of_kind text, hashes text[]) RETURNS text[]
LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    PERFORM require_kind(of_kind, true);
    UPDATE attachment SET wanted_at = now() WHERE kind = of_kind AND hash = ANY (hashes);
    RETURN ARRAY(SELECT unnest(hashes) EXCEPT SELECT hash FROM attachment WHERE kind = of_kind AND hash = ANY (hashes));
  END $$;

CREATE OR REPLACE FUNCTION put_attachment(of_kind text, content bytea) RETURNS text LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF NOT (is_site() AND has_table_privilege(session_user, format('public.%I', of_kind), 'INSERT')) THEN
      PERFORM require_kind(of_kind, true);
    END IF;
    INSERT INTO attachment (kind, bytes) VALUES (of_kind, content) ON CONFLICT (kind, hash) DO UPDATE SET wanted_at = now();
    RETURN encode(sha256(content), 'hex');
  END $$;

CREATE OR REPLACE FUNCTION get_attachment(of_kind text, wanted text) RETURNS bytea LANGUAGE plpgsql STABLE ${GUARDED} AS $$
  DECLARE allowed boolean;
  BEGIN
    IF NOT is_site() THEN PERFORM require_kind(of_kind, false); END IF;
    EXECUTE format('SELECT %I($1)', 'shows_in_' || of_kind) INTO allowed USING wanted;
    RETURN (SELECT bytes FROM attachment WHERE allowed AND kind = of_kind AND hash = wanted);
  END $$;

-- Forgets old outcomes, and attachments that no record names any more.
CREATE OR REPLACE FUNCTION prune() RETURNS void LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE of_kind text;
  BEGIN
    PERFORM require_desk();
    IF NOT pg_try_advisory_xact_lock(hashtext('changgu.prune'), 0) THEN RETURN; END IF;
    WITH gone AS (DELETE FROM outcome WHERE at < now() - interval '${OUTCOME_DAYS} days' RETURNING role, at)
    UPDATE member SET forgotten = date_part('epoch', newest) * 1000
    FROM (SELECT role, max(at) AS newest FROM gone GROUP BY role) pruned WHERE member.role = pruned.role;
    FOR of_kind IN SELECT name FROM kind WHERE EXISTS (SELECT FROM attachment WHERE attachment.kind = name) LOOP
      EXECUTE format($sql$
        DELETE FROM attachment WHERE kind = $1 AND wanted_at < now() - interval '1 hour'
        AND hash NOT IN (SELECT (regexp_matches(t::text, '\\m[0-9a-f]{64}\\M', 'g'))[1] FROM public.%I t)$sql$, of_kind)
      USING of_kind;
    END LOOP;
  END $$;`;

export const FUNCTIONS = [CALLERS, TRIGGERS, PULL, PUSH, ATTACHMENTS].join('\n');
