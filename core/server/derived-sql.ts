// Tables that the server computes from those of the kinds, such as a search index. Triggers keep them in the writer's
// transaction, except that a desk's bulk upload is confirmed first and worked off afterwards.
import { literal, quoted } from './columns.ts';
import { GUARDED } from './frame-sql.ts';

/** So many new rows are derived in the statement that adds them. */
const AT_ONCE = 50;

/** So many are derived in one transaction of the backlog, during which a write to one of them waits. */
const SLICE = 100;

export interface DerivedTable {
  /** In the schema `changgu`. It has a row for each of the source's, under the same `id`. */
  name: string;
  /** The name of a kind. */
  source: string;
  /** SQL over the source's columns. A write that changes none of these leaves the row, and so its indexes, alone. */
  columns: Record<string, string>;
  /** Statements that add generated columns and indexes. They must be safe to repeat. */
  further: string;
}

/** It also puts right whatever differs from the source, so `server setup` is the way to repair one. */
export function derivedTableSql({ name, source, columns, further }: DerivedTable): string {
  const table = `public.${quoted(source)}`;
  const names = ['id', ...Object.keys(columns)].join(', ');
  const values = ['id', ...Object.values(columns)].join(', ');
  const missing = `INSERT INTO ${name} (${names}) SELECT ${values} FROM ${table} source
    WHERE NOT EXISTS (SELECT FROM ${name} derived WHERE derived.id = source.id)`;
  const follow = (event: string, tables: string) => `
    CREATE OR REPLACE TRIGGER ${name}_${event} AFTER ${event} ON ${table} ${tables} EXECUTE FUNCTION follow_in_${name}();`;
  return `
    CREATE TABLE IF NOT EXISTS ${name} (${names}) AS SELECT ${values} FROM ${table};
    CREATE UNIQUE INDEX IF NOT EXISTS ${name}_by_id ON ${name} (id);
    DELETE FROM ${name} USING (SELECT ${names} FROM ${name} EXCEPT SELECT ${values} FROM ${table}) wrong
    WHERE ${name}.id = wrong.id;
    ${missing};
    ${further}

    CREATE OR REPLACE FUNCTION follow_in_${name}() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
      BEGIN
        IF TG_OP = 'TRUNCATE' THEN
          TRUNCATE ${name};
        ELSIF TG_OP = 'DELETE' THEN
          DELETE FROM ${name} WHERE id = ANY (ARRAY(SELECT id FROM old_rows));
        ELSIF TG_OP = 'UPDATE' THEN
          DELETE FROM ${name} WHERE id = ANY (ARRAY(
            SELECT id FROM (SELECT ${values} FROM old_rows EXCEPT SELECT ${values} FROM new_rows) outdated));
          IF FOUND OR EXISTS (SELECT FROM backlog) THEN ${missing} AND id = ANY (ARRAY(SELECT id FROM new_rows)); END IF;
        ELSIF EXISTS (SELECT FROM new_rows OFFSET ${AT_ONCE}) AND is_desk() THEN
          INSERT INTO backlog (derived, ids) SELECT ${literal(name)}, ids[first : first + ${SLICE - 1}]
          FROM (SELECT array_agg(id) AS ids FROM new_rows) added, generate_series(1, cardinality(ids), ${SLICE}) first;
        ELSE
          INSERT INTO ${name} (${names}) SELECT ${values} FROM new_rows;
        END IF;
        RETURN NULL;
      END $$;
    ${follow('insert', 'REFERENCING NEW TABLE new_rows')}
    ${follow('update', 'REFERENCING OLD TABLE old_rows NEW TABLE new_rows')}
    ${follow('delete', 'REFERENCING OLD TABLE old_rows')}
    ${follow('truncate', '')}

    -- It waits for no writer, so it cannot deadlock with one, and gives the ids of the rows that it had to pass over.
    CREATE OR REPLACE FUNCTION catch_up_${name}(ids text[]) RETURNS text[] LANGUAGE plpgsql AS $$
      DECLARE held text[] := ARRAY(SELECT id FROM ${table} WHERE id = ANY (ids) FOR SHARE SKIP LOCKED);
      BEGIN
        ${missing} AND id = ANY (held);
        RETURN ARRAY(SELECT id FROM ${table} WHERE id = ANY (ids) AND id <> ALL (held));
      END $$;`;
}

export const BACKLOG_FUNCTIONS = `
-- False when nothing waits, or when another session is at it: that one looks again once it has committed.
CREATE OR REPLACE FUNCTION work_off_slice() RETURNS boolean LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE slice backlog; locked text[];
  BEGIN
    PERFORM require_desk();
    IF NOT EXISTS (SELECT FROM backlog) OR NOT pg_try_advisory_xact_lock(hashtext('changgu.backlog'), 0) THEN RETURN false; END IF;
    DELETE FROM backlog WHERE number = (SELECT min(number) FROM backlog) RETURNING * INTO slice;
    IF NOT FOUND THEN RETURN true; END IF;
    EXECUTE format('SELECT %I($1)', 'catch_up_' || slice.derived) INTO locked USING slice.ids;
    IF locked <> '{}' THEN INSERT INTO backlog (derived, ids) VALUES (slice.derived, locked); END IF;
    IF cardinality(locked) = cardinality(slice.ids) THEN PERFORM pg_sleep(0.2); END IF;
    RETURN true;
  END $$;

-- After its notice it sends nothing, so it runs to the end though its caller has hung up.
CREATE OR REPLACE PROCEDURE work_off_backlog() LANGUAGE plpgsql AS $$
  BEGIN
    RAISE INFO 'begun';
    WHILE changgu.work_off_slice() LOOP
      SET LOCAL synchronous_commit = off; -- A crash takes a slice back together with its removal from the backlog.
      COMMIT;
    END LOOP;
  END $$;`;
