// What PostgreSQL itself enforces of accounts, the audit trail and erasure, whatever a desk's credentials are used for.
import { literal, quoted, tableOf } from '../server/columns.ts';
import { GUARDED } from '../server/frame-sql.ts';
import { columnOf, type Kind } from '../store/kind.ts';

/** An admin desk may name another, to give back what a restored server lost; `written_by` still tells who did. */
const SIGNATURES = `
CREATE OR REPLACE FUNCTION sign_with_desk() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF is_desk() AND (NEW.desk = '' OR NOT has_area('admin')) THEN NEW.desk := caller(); END IF;
    RETURN NEW;
  END $$;
CREATE OR REPLACE TRIGGER sign BEFORE INSERT ON public.audit FOR EACH ROW EXECUTE FUNCTION sign_with_desk();
CREATE OR REPLACE TRIGGER sign BEFORE INSERT ON public.account FOR EACH ROW EXECUTE FUNCTION sign_with_desk();

CREATE OR REPLACE FUNCTION guard_account() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF NOT is_desk() THEN RETURN NEW; END IF;
    IF NOT has_area('admin') AND (OLD.desk <> caller() OR OLD.barred AND NOT NEW.barred) THEN
      PERFORM refuse('common.notAllowed');
    END IF;
    -- Of a person at another desk, an admin decides only whether they are barred.
    IF OLD.desk <> caller() THEN OLD.barred := NEW.barred; RETURN OLD; END IF;
    NEW.desk := OLD.desk;
    RETURN NEW;
  END $$;
CREATE OR REPLACE TRIGGER guard BEFORE UPDATE ON public.account FOR EACH ROW EXECUTE FUNCTION guard_account();`;

const ERASURE = `
CREATE OR REPLACE FUNCTION require_care() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    IF is_desk() THEN PERFORM require_kind(NEW.kind, true); END IF;
    RETURN NEW;
  END $$;
CREATE OR REPLACE TRIGGER care BEFORE INSERT ON public.erasure FOR EACH ROW EXECUTE FUNCTION require_care();
CREATE OR REPLACE TRIGGER care BEFORE INSERT OR UPDATE ON public.retention FOR EACH ROW EXECUTE FUNCTION require_care();`;

/** `column` holds the id of a person of the kind `people`. The lock keeps a write from slipping past an erasure. */
function erasureOf(kind: Kind, people: string, column: string): string {
  const [table, about] = [tableOf(kind), literal(people)];
  const lock = `hashtext('changgu.erasure'), hashtext(${about})`;
  const keepOut = `EXECUTE FUNCTION keep_out_of_${kind.name}();`;
  return `
    ${kind.person ? '' : `CREATE INDEX IF NOT EXISTS ${kind.name}_by_person ON ${table} (${quoted(column)});`}

    CREATE OR REPLACE FUNCTION erase_from_${kind.name}() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
      DECLARE theirs text;
      BEGIN
        PERFORM pg_advisory_xact_lock(${lock});
        WITH gone AS (DELETE FROM ${table} t WHERE t.${quoted(column)} = NEW.record RETURNING t::text AS content)
        SELECT string_agg(content, '') INTO theirs FROM gone;
        DELETE FROM attachment a WHERE a.kind = ${literal(kind.name)} AND CASE WHEN strpos(theirs, a.hash) > 0
          THEN NOT EXISTS (SELECT FROM ${table} t WHERE strpos(t::text, a.hash) > 0) END;
        RETURN NEW;
      END $$;
    CREATE OR REPLACE TRIGGER erase_from_${kind.name} BEFORE INSERT ON public.erasure
      FOR EACH ROW WHEN (NEW.kind = ${about}) EXECUTE FUNCTION erase_from_${kind.name}();

    CREATE OR REPLACE FUNCTION keep_out_of_${kind.name}() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
      BEGIN
        IF TG_WHEN = 'BEFORE' THEN
          PERFORM pg_advisory_xact_lock_shared(${lock});
        ELSIF EXISTS (SELECT FROM erasure WHERE id = ANY (ARRAY(SELECT ${about} || chr(31) || ${quoted(column)} FROM new_rows))) THEN
          PERFORM refuse('accounts.erased');
        END IF;
        RETURN NULL;
      END $$;
    CREATE OR REPLACE TRIGGER await_erasure BEFORE INSERT OR UPDATE ON ${table} ${keepOut}
    CREATE OR REPLACE TRIGGER erased_insert AFTER INSERT ON ${table} REFERENCING NEW TABLE new_rows ${keepOut}
    CREATE OR REPLACE TRIGGER erased_update AFTER UPDATE ON ${table} REFERENCING NEW TABLE new_rows ${keepOut}`;
}

export function serverRules(kinds: readonly Kind[]): string {
  const erasable = kinds.flatMap((kind) => {
    const { person, belongsTo } = kind;
    if (person) return erasureOf(kind, kind.name, 'id');
    return belongsTo && !belongsTo.kept ? erasureOf(kind, belongsTo.kind, columnOf(belongsTo.field)) : [];
  });
  return [SIGNATURES, ERASURE, ...erasable].join('\n');
}
