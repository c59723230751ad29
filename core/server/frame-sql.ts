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
  'work_off_slice',
  'work_off_backlog',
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
  PRIMARY KEY (record, kind)
);
CREATE INDEX IF NOT EXISTS change_of_deleted ON changgu.change (kind, record) WHERE deleted;
CREATE INDEX IF NOT EXISTS change_by_xid ON changgu.change (xid);

-- What became of the entries of one push. They are found again by where they stand in their desk's write-log.
CREATE TABLE IF NOT EXISTS changgu.outcome (
  desk uuid NOT NULL,
  kind text COLLATE "C" NOT NULL,
  first_seq bigint NOT NULL,
  last_seq bigint NOT NULL,
  role name NOT NULL DEFAULT session_user,
  at timestamptz NOT NULL DEFAULT now(),
  entries uuid[] NOT NULL,
  outcomes json[] NOT NULL
);
CREATE INDEX IF NOT EXISTS outcome_by_seq ON changgu.outcome (desk, kind, last_seq, first_seq);
ALTER TABLE changgu.outcome ALTER entries SET STORAGE EXTERNAL, ALTER outcomes SET STORAGE EXTERNAL;

-- Rows that a derived table does not have yet.
CREATE TABLE IF NOT EXISTS changgu.backlog (
  number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  derived text NOT NULL,
  ids text[] NOT NULL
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

const ADDED = 'SELECT TG_TABLE_NAME, id, row_version, false FROM new_rows';

const TRIGGERS = `
CREATE OR REPLACE FUNCTION stamp_row() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    NEW.row_version := changgu.next_version(OLD.row_version);
    NEW.written_by := session_user;
    RETURN NEW;
  END $$;

-- Whether a table has a BEFORE INSERT row trigger besides those that every kind has, one added by hand included.
CREATE OR REPLACE FUNCTION may_amend_new_rows(of_table regclass) RETURNS boolean LANGUAGE sql STABLE
  RETURN EXISTS (SELECT FROM pg_trigger WHERE tgrelid = of_table AND tgtype & 7 = 7 AND tgname NOT IN ('_identify', '~stamp_new'));

CREATE OR REPLACE FUNCTION log_changes() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      BEGIN
        INSERT INTO change (kind, record, version, deleted) ${ADDED};
      EXCEPTION WHEN unique_violation THEN
        -- A record that was never deleted, yet is inserted, was lost to TRUNCATE together with its past.
        ${logging(ADDED, 'head.deleted')};
      END;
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

export const FUNCTIONS = [CALLERS, TRIGGERS].join('\n');
