// A login role for each desk and website, and what it is granted.
import { createHash, randomBytes } from 'node:crypto';
import type { Area } from '../area.ts';
import { Refusal } from '../refusal.ts';
import type { DeskArea } from '../store/kind.ts';
import { literal, quoted, tableOf } from './columns.ts';
import type { Connection } from './connection.ts';
import type { Audience } from './description.ts';
import { COMMON_FUNCTIONS, DESK_FUNCTIONS } from './frame-sql.ts';

export interface Member {
  name: string;
  role: string;
  site: boolean;
  areas: DeskArea[];
  revoked: boolean;
}

/** So that a desk which sleeps or dies holds no lock for long. */
const SESSION_LIMITS = {
  statement_timeout: '30s',
  idle_in_transaction_session_timeout: '30s',
  tcp_keepalives_idle: '30',
  tcp_keepalives_interval: '10',
  tcp_keepalives_count: '3',
  tcp_user_timeout: '30000',
};

function grantsOf({ site, areas: held }: Member, areas: readonly Area[]): string[] {
  const audiences: Audience[] = site ? ['site'] : ['all', ...held];
  const kinds = areas.flatMap((each) => each.kinds ?? []);
  const tables = kinds.flatMap((kind) => {
    const reads = site ? kind.server?.site : kind.server?.read || audiences.includes(kind.area);
    const writes = site && kind.server?.site === 'write';
    return reads ? `SELECT${writes ? ', INSERT, UPDATE, DELETE' : ''} ON ${tableOf(kind)}` : [];
  });
  const functions = [...COMMON_FUNCTIONS, ...(site ? ['put_attachment', 'get_attachment'] : DESK_FUNCTIONS)];
  const further = [...kinds, ...areas].flatMap(({ server }) =>
    audiences.flatMap((each) => server?.grants?.[each] ?? []),
  );
  return ['USAGE ON SCHEMA changgu, public', `EXECUTE ON ROUTINE ${functions.join(', ')}`, ...tables, ...further];
}

/**
 * Records a member and gives its role exactly what it should have. The role's comment repeats the record: roles outlive
 * a database, so a restore from last week must not bring back a revoked desk, nor forget a new one.
 */
export async function enrol(server: Connection, member: Member, areas: readonly Area[]): Promise<void> {
  const { name, role, site, revoked } = member;
  await server.query(
    `INSERT INTO member (name, role, site, areas, revoked, inherited) VALUES ($1, $2, $3, $4, $5, true) ON CONFLICT (name)
     DO UPDATE SET role = excluded.role, site = excluded.site, areas = excluded.areas, revoked = excluded.revoked`,
    [name, role, site, member.areas, revoked],
  );
  const database = await databaseOf(server);
  const tables = areas.flatMap((each) => each.kinds ?? []).map(tableOf);
  const taken = ['ALL TABLES IN SCHEMA changgu', 'ALL ROUTINES IN SCHEMA changgu', 'SCHEMA changgu', ...tables];
  const given = revoked ? [] : [`CONNECT ON DATABASE ${quoted(database)}`, ...grantsOf(member, areas)];
  await server.query(
    [
      `COMMENT ON ROLE ${quoted(role)} IS ${literal(JSON.stringify({ changgu: database, member }))}`,
      ...taken.map((what) => `REVOKE ALL ON ${what} FROM ${quoted(role)}`),
      ...given.map((what) => `GRANT ${what} TO ${quoted(role)}`),
    ].join(';\n'),
  );
}

async function databaseOf(server: Connection): Promise<string> {
  const [row] = await server.query<{ name: string }>('SELECT current_database() AS name');
  return row?.name ?? '';
}

/** The members that have a role in this cluster, by their roles' own account where they give one. */
export async function membersOf(server: Connection): Promise<Member[]> {
  const rows = await server.query<{ member: Member }>(`
    SELECT coalesce(note -> 'member', to_jsonb(m) - 'forgotten' - 'inherited') AS member
    FROM pg_roles r
    CROSS JOIN shobj_description(r.oid, 'pg_authid') AS comment
    CROSS JOIN LATERAL (SELECT CASE WHEN comment LIKE '{"changgu":%' THEN comment::jsonb END AS note) noted
    LEFT JOIN changgu.member m ON m.role = r.rolname
    WHERE m.name IS NOT NULL OR note ->> 'changgu' = current_database() ORDER BY r.rolname`);
  return rows.map(({ member }) => member);
}

export async function requireMember(server: Connection, name: string): Promise<Member> {
  const member = (await membersOf(server)).find((each) => each.name === name);
  if (!member) throw new Refusal('sync.noSuchDesk', { name });
  return member;
}

/** Makes the role of a member, or lets a revoked one in again, under a new password. */
export async function openRole(server: Connection, name: string): Promise<{ role: string; password: string }> {
  const known = (await membersOf(server)).find((each) => each.name === name);
  // Roles belong to the whole cluster, where another database may have a desk of the same name.
  const mark = createHash('sha256')
    .update(`${await databaseOf(server)}/${name}`)
    .digest('hex');
  const role = known?.role ?? `changgu_${name.toLowerCase().replaceAll(/\W/g, '').slice(0, 30)}_${mark.slice(0, 8)}`;
  const password = randomBytes(24).toString('hex');
  await server.query(
    [
      `${known ? 'ALTER' : 'CREATE'} ROLE ${quoted(role)} LOGIN CONNECTION LIMIT 20 PASSWORD '${password}'`,
      ...Object.entries(SESSION_LIMITS).map(([limit, value]) => `ALTER ROLE ${quoted(role)} SET ${limit} = '${value}'`),
      // Without being a superuser, only a member of a role may end its connections.
      `GRANT ${quoted(role)} TO CURRENT_USER`,
    ].join(';\n'),
  );
  return { role, password };
}
