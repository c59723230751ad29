// The table, policy, triggers and functions that follow from the description of one kind.
import type { Kind } from '../store/kind.ts';
import { BYTEWISE, type Column, columnsOf, literal, quoted, tableOf } from './columns.ts';

const listOf = (columns: Column[], each: (column: Column) => string) => columns.map(each).join(', ');

/** In a subquery, the caller is looked up once for a statement and not once for each row. */
const readable = ({ area, server }: Kind) =>
  (server?.read ?? `changgu.has_area('${area}')`).replaceAll(
    /changgu\.(has_area|is_desk|caller)\([^)]*\)/g,
    '(SELECT $&)',
  );

function table(kind: Kind, columns: Column[]): string {
  const added = listOf(
    columns,
    ({ name, type, fallback }) => `ADD COLUMN IF NOT EXISTS ${name} ${type} DEFAULT ${fallback ?? 'NULL'}`,
  );
  const changes = columns.flatMap(({ field, name, required, fallback, check }) => {
    const rule = quoted(`${kind.name}_${field}_valid`);
    return [
      `ALTER ${name} ${fallback ? `SET DEFAULT ${fallback}` : 'DROP DEFAULT'}`,
      `ALTER ${name} ${required ? 'SET' : 'DROP'} NOT NULL`,
      `DROP CONSTRAINT IF EXISTS ${rule}`,
      ...(check ? [`ADD CONSTRAINT ${rule} CHECK (${check}) NOT VALID`] : []),
    ];
  });
  const key = columns.filter(({ field }) => kind.key.includes(field));
  return `
    CREATE TABLE IF NOT EXISTS ${tableOf(kind)} (
      id text COLLATE "C" PRIMARY KEY DEFAULT gen_random_uuid(),
      row_version bigint NOT NULL DEFAULT next_version(0),
      written_by text NOT NULL DEFAULT session_user
    );
    ALTER TABLE ${tableOf(kind)} ${added};
    ALTER TABLE ${tableOf(kind)} ${changes.join(',\n')}, ENABLE ROW LEVEL SECURITY;
    ${key.length === 1 ? `CREATE UNIQUE INDEX IF NOT EXISTS ${kind.name}_by_key ON ${tableOf(kind)} (${key[0]?.name} ${key[0]?.type === 'text' ? BYTEWISE : ''});` : ''}`;
}

function policies(kind: Kind): string {
  return `
    DROP POLICY IF EXISTS readers ON ${tableOf(kind)};
    DROP POLICY IF EXISTS sites ON ${tableOf(kind)};
    CREATE POLICY readers ON ${tableOf(kind)} FOR SELECT USING ((SELECT caller()) IS NOT NULL AND (${readable(kind)}));
    ${kind.server?.site === 'write' ? `CREATE POLICY sites ON ${tableOf(kind)} USING ((SELECT is_site()));` : ''}`;
}

/** A new row has its stamp from the defaults, at no trigger's cost, unless its writer brought another. */
const LACKS_STAMP = `(NEW.written_by = session_user
  AND NEW.row_version BETWEEN (date_part('epoch', statement_timestamp()) * 1000000)::bigint AND next_version(0)) IS NOT true`;

/** Row triggers fire in the order of their names, so an area's own come between `_identify` and `~stamp`. */
function triggers(kind: Kind, columns: Column[]): string {
  const on = `ON ${tableOf(kind)}`;
  const id = kind.key
    .map((part) => `coalesce(NEW.${columns.find(({ field }) => field === part)?.name}::text, '')`)
    .join(' || chr(31) || ');
  const identify = `
    CREATE OR REPLACE FUNCTION identify_${kind.name}() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN NEW.id := ${id}; RETURN NEW; END $$;
    CREATE OR REPLACE TRIGGER _identify BEFORE INSERT OR UPDATE ${on}
      FOR EACH ROW WHEN (NEW.id IS DISTINCT FROM ${id}) EXECUTE FUNCTION identify_${kind.name}();`;
  const log = (event: string, tables: string) => `
    CREATE OR REPLACE TRIGGER log_${event} AFTER ${event} ${on} REFERENCING ${tables} EXECUTE FUNCTION log_changes();`;
  return `
    ${id ? identify : ''}
    CREATE OR REPLACE TRIGGER "~stamp" BEFORE UPDATE ${on} FOR EACH ROW EXECUTE FUNCTION stamp_row();
    CREATE OR REPLACE TRIGGER "~stamp_new" BEFORE INSERT ${on} FOR EACH ROW WHEN (${LACKS_STAMP}) EXECUTE FUNCTION stamp_row();
    ${log('insert', 'NEW TABLE new_rows')}
    ${log('update', 'OLD TABLE old_rows NEW TABLE new_rows')}
    ${log('delete', 'OLD TABLE old_rows')}`;
}

function reading(kind: Kind, columns: Column[]): string {
  const name = literal(kind.name);
  const holds = kind.server?.holds ?? 'true';
  return `
    CREATE OR REPLACE FUNCTION inventory_of_${kind.name}(text, integer) RETURNS json LANGUAGE sql STABLE AS $$
      SELECT coalesce(json_agg(json_build_array(id, version)), '[]') FROM (
        (SELECT id, row_version AS version FROM ${tableOf(kind)}
         WHERE id > $1 AND (${readable(kind)}) AND (${holds}) ORDER BY id LIMIT $2)
        UNION ALL
        (SELECT record, version FROM change WHERE kind = ${name} AND record > $1 AND deleted ORDER BY record LIMIT $2)
        ORDER BY id LIMIT $2) page $$;

    CREATE OR REPLACE FUNCTION records_of_${kind.name}(json) RETURNS json LANGUAGE plpgsql STABLE
    SET plan_cache_mode = force_generic_plan AS $$ BEGIN RETURN (
      SELECT json_agg(json_build_array(
        present.version, lineage(known.version, present.version, past, restored, stands_in),
        stored.held IS NOT false, stored.fields) ORDER BY place)
      FROM (SELECT pair ->> 0 AS id, (pair ->> 1)::bigint AS version, place
            FROM json_array_elements($1) WITH ORDINALITY AS asked(pair, place)) known
      LEFT JOIN LATERAL (
        SELECT row_version, ((${readable(kind)}) AND (${holds})) IS TRUE AS held, CASE WHEN ${readable(kind)}
          THEN (SELECT to_json(named) FROM (SELECT ${listOf(columns, (each) => `t.${each.name} AS ${quoted(each.field)}`)}) named)
          END AS fields
        FROM ${tableOf(kind)} t WHERE t.id = known.id OFFSET 0) stored ON true
      LEFT JOIN LATERAL (
        SELECT * FROM change WHERE kind = ${name} AND record = known.id AND (known.version > 0 OR stored.held IS NULL)
        OFFSET 0) head ON true,
      LATERAL (SELECT coalesce(stored.row_version, CASE WHEN head.deleted THEN head.version END, 0) AS version) present);
    END $$;

    CREATE OR REPLACE FUNCTION shows_in_${kind.name}(text) RETURNS boolean LANGUAGE sql STABLE AS $$
      SELECT ${kind.server?.site === 'write' ? 'is_site()' : 'false'} OR ${kind.server?.read ? 'false' : readable(kind)}
        OR EXISTS (SELECT FROM ${tableOf(kind)} t WHERE (${readable(kind)}) AND strpos(t::text, $1) > 0) $$;`;
}

/** An entry applies only if the record is still at the version that it names, deleted records included. */
function writing(kind: Kind, columns: Column[]): string {
  const name = literal(kind.name);
  const names = listOf(columns, (each) => each.name);
  const rowOf = (row: string) => `ROW(${listOf(columns, (each) => `${row}.${each.name}`)})::record`;
  // An entry that waited through an update of the app lacks the fields that the update added.
  const sent = listOf(columns, (each) =>
    each.required && each.fallback ? `coalesce(sent.${each.name}, ${each.fallback})` : `sent.${each.name}`,
  );
  const fields = listOf(columns, ({ field, type }) => `${quoted(field)} ${type}`);
  const rows = `ROWS FROM (unnest($2), unnest($3), jsonb_to_recordset($4) AS (${fields}))
    WITH ORDINALITY sent(id, row_version, ${names}, ordinality)`;
  const outcomesOf = (statement: string) => `
    WITH sent AS MATERIALIZED (SELECT * FROM ${rows}), done AS (${statement} RETURNING t.*)
    SELECT array_agg(CASE WHEN done.id IS NOT NULL AND ${rowOf('done')} *= ${rowOf('sent')} THEN to_json(done.row_version)
      ELSE json_build_array(done.row_version, true, NULL) END ORDER BY ordinality)
    INTO outcomes FROM sent LEFT JOIN done ON done.id = sent.id`;
  const never = `PERFORM refuse('sync.neverChanges')`;

  const deletions = `SELECT jsonb_object_agg(record, version) FROM change WHERE kind = ${name} AND record = ANY ($2) AND deleted`;
  const insertOf = (values: string) => `
    INSERT INTO ${tableOf(kind)} AS t (id, ${names}) SELECT sent.id, ${values} FROM sent
    WHERE sent.id <> ALL (ARRAY(SELECT id FROM ${tableOf(kind)} WHERE id = ANY ($2)))
      AND sent.row_version = coalesce(((${deletions}) -> sent.id)::bigint, 0)`;
  // Where no trigger could amend a row, none is compared. One that lacks a field fails here, and is then tried alone.
  const insert = `
    IF cardinality($2) > 1 AND NOT may_amend_new_rows(${literal(tableOf(kind))}) THEN
      WITH sent AS (SELECT * FROM ${rows}),
        done AS (${insertOf(listOf(columns, (each) => `sent.${each.name}`))} RETURNING t.id, t.row_version)
      SELECT array_agg(coalesce(to_json(done.row_version), '[null, false, null]') ORDER BY ordinality)
      INTO outcomes FROM unnest($2) WITH ORDINALITY asked(id) LEFT JOIN done USING (id);
    ELSE ${outcomesOf(insertOf(sent))};
    END IF`;
  const isBase = 't.id = sent.id AND t.row_version = sent.row_version';
  const update = outcomesOf(`UPDATE ${tableOf(kind)} t SET (${names}) = ROW(${sent}) FROM sent WHERE ${isBase}`);
  const remove = `
    WITH done AS (DELETE FROM ${tableOf(kind)} t USING ${rows} WHERE ${isBase} RETURNING t.id),
    -- A deletion that the server lost together with its record is still told to the desks that hold the record.
    recalled AS (
      INSERT INTO change (kind, record, version, deleted) SELECT ${name}, sent.id, next_version(0), true FROM ${rows}
      WHERE $5[ordinality] > 0 AND NOT EXISTS (SELECT FROM ${tableOf(kind)} t WHERE t.id = sent.id)
      ON CONFLICT DO NOTHING RETURNING record)
    SELECT array_agg(id) INTO gone FROM (SELECT id FROM done UNION ALL SELECT record FROM recalled) each_one;
    outcomes := ARRAY(
      SELECT coalesce(
        (SELECT to_json(version) FROM change WHERE kind = ${name} AND record = sent.id AND record = ANY (gone)),
        '[null, false, null]')
      FROM ${rows})`;

  return `
    CREATE OR REPLACE FUNCTION apply_to_${kind.name}(text, text[], bigint[], jsonb, bigint[]) RETURNS json[] LANGUAGE plpgsql
    SET plan_cache_mode = force_generic_plan AS $$
      #variable_conflict use_column
      DECLARE gone text[]; outcomes json[];
      BEGIN
        CASE $1
          WHEN 'insert' THEN ${insert};
          WHEN 'update' THEN ${kind.merge === 'append' ? never : update};
          WHEN 'delete' THEN ${kind.server?.permanent ? never : remove};
        END CASE;
        RETURN outcomes;
      END $$;`;
}

/** Tables come first, since one kind's conditions may name another kind's table. */
export function kindSql(kind: Kind): { table: string; rules: string } {
  const columns = columnsOf(kind);
  const fields = literal(`{${columns.map(({ field }) => field).join(',')}}`);
  const registration = `
    INSERT INTO kind VALUES (${literal(kind.name)}, '${kind.area}', ${kind.server?.read !== undefined}, ${fields})
    ON CONFLICT (name) DO UPDATE SET area = excluded.area, shared = excluded.shared, fields = excluded.fields;`;
  const rules = [policies(kind), triggers(kind, columns), reading(kind, columns), writing(kind, columns), registration];
  return { table: table(kind, columns), rules: rules.join('\n') };
}
