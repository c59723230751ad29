// The functions through which desks pull and push. Each checks its caller, then turns to the kind's own function.
import { GUARDED, OUTCOME_DAYS, PAST_VERSIONS } from './frame-sql.ts';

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
      SELECT coalesce(json_object_agg(kind, json_build_array(records, versions)), '{}') FROM (
        SELECT kind, array_agg(record) AS records, array_agg(version) AS versions FROM (SELECT * FROM (
          SELECT kind, record, version FROM change WHERE xid = ANY (ARRAY(SELECT pg_snapshot_xip(since)))
          UNION ALL
          -- The upper bound keeps out the transaction ids of another cluster, which a restore brings along.
          SELECT kind, record, version FROM change
          WHERE xid >= pg_snapshot_xmax(since) AND xid < pg_snapshot_xmax(present)
        ) unseen WHERE kind = ANY (readable) LIMIT most) page
      GROUP BY kind) by_kind));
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
-- An outcome is the new version, or else [version, amended, failure]: with neither version nor failure, it had moved.
CREATE OR REPLACE FUNCTION attempt(of_kind text, action text, records text[], bases bigint[], rows jsonb, restores bigint[])
RETURNS json[] LANGUAGE plpgsql AS $$
  DECLARE outcomes json[]; state text; message text; detail text; rule text; field text;
  BEGIN
    EXECUTE format('SELECT %I($1, $2, $3, $4, $5)', 'apply_to_' || of_kind) INTO outcomes
    USING action, records, bases, rows, restores;
    RETURN outcomes;
  EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS state = RETURNED_SQLSTATE, message = MESSAGE_TEXT, detail = PG_EXCEPTION_DETAIL,
      rule = CONSTRAINT_NAME, field = COLUMN_NAME;
    IF left(state, 2) IN ('08', '42', '53', '57', '58', 'XX') THEN
      RAISE; -- The server's trouble, not the entry's.
    ELSIF jsonb_array_length(rows) > 1 THEN
      RETURN ARRAY(
        SELECT (attempt(of_kind, action, ARRAY[record], ARRAY[base], jsonb_build_array(fields), ARRAY[lost]))[1]
        FROM ROWS FROM (unnest(records), unnest(bases), jsonb_array_elements(rows), unnest(restores)) AS sent(record, base, fields, lost));
    ELSIF state IN ('55P03', '40P01', '40001') THEN
      RETURN '{NULL}'; -- A locked row gets no outcome, and is sent again.
    END IF;
    RETURN ARRAY[json_build_array(NULL, false, CASE
      WHEN state = '23505' AND rule IN (of_kind || '_pkey', of_kind || '_by_key') THEN NULL
      WHEN state = 'CG001' THEN json_build_object('code', message, 'params', detail::json)
      -- PostgreSQL's own detail quotes the row, which may be personal.
      ELSE json_build_object('code', 'sync.ruleBroken', 'params', json_build_object('rule',
        coalesce(nullif(rule, ''), nullif(field, ''), CASE WHEN state = 'P0001' THEN message ELSE state END))) END)];
  END $$;

-- Each outcome commits with its effect, so an entry applies once however often it is sent. The arrays run alongside:
-- an entry's id, its record, the version that it is based on, the record's fields, and the version that it gives back.
CREATE OR REPLACE FUNCTION push(
  of_kind text, fields_known integer, action text, of_desk uuid, resent boolean, from_seq bigint, to_seq bigint,
  ids uuid[], records text[], bases bigint[], rows jsonb, restores bigint[])
RETURNS json LANGUAGE plpgsql ${GUARDED} SET lock_timeout = '1s' AS $$
  DECLARE earlier jsonb; others jsonb; decided json[];
  BEGIN
    PERFORM require_kind(of_kind, true);
    -- The server may have been set up anew since its greeting, and the desk would blank the columns that it lacks.
    PERFORM refuse('sync.deskTooOld') FROM kind WHERE name = of_kind AND cardinality(fields) > fields_known;
    -- The same entries may still be running on a connection that the desk has given up.
    IF resent THEN PERFORM pg_advisory_xact_lock(hashtext('changgu.push'), hashtext(session_user));
    ELSE PERFORM pg_advisory_xact_lock_shared(hashtext('changgu.push'), hashtext(session_user));
    END IF;
    -- What was applied before counts as amended, so that the desk fetches the record as it stands by now.
    SELECT jsonb_object_agg(entry, CASE json_typeof(told) WHEN 'number' THEN json_build_array(told, true, NULL) ELSE told END)
    INTO earlier FROM outcome, unnest(entries, outcomes) AS each_entry(entry, told)
    WHERE desk = of_desk AND kind = of_kind AND last_seq >= from_seq AND first_seq <= to_seq AND told IS NOT NULL
      AND entry IN (SELECT unnest(ids));
    IF earlier IS NOT NULL THEN
      SELECT json_object_agg(id, told)::jsonb INTO others FROM (
        SELECT array_agg(id) AS ids, push(of_kind, fields_known, action, of_desk, resent, from_seq, to_seq,
          array_agg(id), array_agg(record), array_agg(base), jsonb_agg(given), array_agg(lost)) AS pushed
        FROM ROWS FROM (unnest(ids), unnest(records), unnest(bases), jsonb_array_elements(rows), unnest(restores))
          AS sent(id, record, base, given, lost)
        WHERE NOT earlier ? id::text HAVING count(*) > 0) rest,
        ROWS FROM (unnest(rest.ids), json_array_elements(pushed)) AS each_entry(id, told);
      RETURN to_json(ARRAY(SELECT coalesce(earlier -> id::text, others -> id::text) FROM unnest(ids) AS id));
    END IF;

    decided := attempt(of_kind, action, records, bases, rows, restores);
    INSERT INTO outcome (desk, kind, first_seq, last_seq, entries, outcomes)
    VALUES (of_desk, of_kind, from_seq, to_seq, ids, decided);
    IF 0 < ANY (restores) THEN
      UPDATE change SET restored = greatest(restored, least(lost, version)), stands_in = true
      FROM unnest(records, restores, decided) AS given(id, lost, told)
      WHERE lost > 0 AND (kind, record, version::text) = (of_kind, id, coalesce(told ->> 0, told::text));
    END IF;
    RETURN to_json(decided);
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

export const EXCHANGE_FUNCTIONS = [PULL, PUSH, ATTACHMENTS].join('\n');
