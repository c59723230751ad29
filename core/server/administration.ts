// What the owner of the database does: it needs CREATEROLE, and no superuser.
import type { Area } from '../area.ts';
import { Refusal } from '../refusal.ts';
import type { DeskArea } from '../store/kind.ts';
import { quoted } from './columns.ts';
import {
  type Address,
  configOf,
  Connection,
  DEADLINES,
  isLoopback,
  isRefusal,
  parseUrl,
  postgresUrl,
} from './connection.ts';
import { BACKLOG_FUNCTIONS } from './derived-sql.ts';
import { EXCHANGE_FUNCTIONS } from './exchange-sql.ts';
import { FUNCTIONS, PROTOCOL, TABLES, WAKE_CHANNEL } from './frame-sql.ts';
import type { Invitation } from './join-file.ts';
import { kindSql } from './kind-sql.ts';
import { enrol, type Member, membersOf, openRole, requireMember } from './members.ts';
import { withRetries } from './retry.ts';

const OLDEST_POSTGRES = 15;

/** Runs `work` as one transaction, under the lock that keeps two administrators apart. */
async function administer<Result>(
  address: Address,
  work: (server: Connection) => Promise<Result>,
  afterCommit?: (server: Connection, result: Result) => Promise<unknown>,
): Promise<Result> {
  const server = await withRetries(() => Connection.open(address, { ...DEADLINES, query: 600_000 })).catch((error) => {
    throw isRefusal(error, 'sync.revoked') ? new Refusal('sync.wrongLogin') : error;
  });
  try {
    await server.query(`BEGIN;
      SET LOCAL search_path = changgu, public;
      SET LOCAL lock_timeout = '60s';
      SET LOCAL idle_in_transaction_session_timeout = '30s';
      SELECT pg_advisory_xact_lock(hashtext('changgu.administration'), 0)`);
    const result = await work(server);
    await server.query(`NOTIFY ${WAKE_CHANNEL}; COMMIT`);
    await afterCommit?.(server, result);
    return result;
  } finally {
    server.close();
  }
}

/** An older program must not take the schema back, nor grant by what it does not know. */
async function refuseNewerServer(server: Connection, areas: readonly Area[]): Promise<void> {
  const [installed] = await server.query<{ protocol: number }>('SELECT protocol FROM changgu.installation');
  const known = new Map(areas.flatMap(({ kinds = [] }) => kinds).map(({ name, schema }) => [name, schema.shape]));
  const kinds = await server.query<{ name: string; fields: string[] }>('SELECT name, fields FROM changgu.kind');
  const hasMore = kinds.some(({ name, fields }) => fields.some((field) => !known.get(name)?.[field]));
  const protocol = installed?.protocol ?? 0;
  if (protocol > PROTOCOL || (protocol === PROTOCOL && hasMore)) throw new Refusal('sync.deskTooOld');
}

/** Creates or migrates the schema. It is safe to repeat, and without `redis` keeps the address that it has. */
export async function setUpServer(address: Address & { redis?: string }, areas: readonly Area[]): Promise<void> {
  const redis = address.redis && parseUrl(address.redis, 'redis:', 'rediss:');
  if (redis && redis.protocol === 'redis:' && !isLoopback(redis.hostname)) throw new Refusal('sync.redisInClear');
  await administer(address, async (server) => {
    const [facts] = await server.query<{ major: number; database: string; encoding: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major, current_database() AS database,
         current_setting('server_encoding') AS encoding`,
    );
    if (!facts || facts.major < OLDEST_POSTGRES) throw new Refusal('sync.oldPostgres', { version: OLDEST_POSTGRES });
    if (facts.encoding !== 'UTF8') throw new Refusal('sync.notUtf8', { encoding: facts.encoding });
    await server.query(TABLES);
    await refuseNewerServer(server, areas);

    const kinds = areas.flatMap((each) => each.kinds ?? []);
    const generated = kinds.map(kindSql);
    const steps = [
      FUNCTIONS,
      EXCHANGE_FUNCTIONS,
      BACKLOG_FUNCTIONS,
      ...generated.map(({ table }) => table),
      ...generated.map(({ rules }) => rules),
      ...[...kinds, ...areas].flatMap(({ server: { sql = [] } = {} }) =>
        typeof sql === 'function' ? sql(kinds) : sql,
      ),
      `REVOKE ALL ON ALL ROUTINES IN SCHEMA changgu FROM PUBLIC;
       REVOKE CREATE ON SCHEMA public FROM PUBLIC;
       REVOKE TEMPORARY ON DATABASE ${quoted(facts.database)} FROM PUBLIC`,
    ];
    for (const step of steps) await server.query(step);
    await server.query(
      `INSERT INTO installation (protocol, redis) VALUES ($1, $2) ON CONFLICT (single)
       DO UPDATE SET protocol = excluded.protocol, redis = coalesce(excluded.redis, installation.redis)`,
      [PROTOCOL, address.redis || null],
    );
    for (const member of await membersOf(server)) await enrol(server, member, areas);
  });
}

const endSessions = (server: Connection, { role }: { role: string }) =>
  server.query('SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = $1', [role]);

/** Adds a desk or a website. A name that is in use is refused, since a new password would cut its desk off. */
export async function addMember(
  address: Address,
  member: Pick<Member, 'name' | 'site' | 'areas'>,
  areas: readonly Area[],
): Promise<Invitation> {
  const { name } = member;
  const { role, password } = await administer(
    address,
    async (server) => {
      await refuseNewerServer(server, areas);
      const inUse =
        'SELECT FROM member JOIN pg_roles ON rolname = role WHERE name = $1 AND NOT revoked AND NOT inherited';
      if ((await server.query(inUse, [name])).length > 0) throw new Refusal('sync.nameInUse', { name });
      const login = await openRole(server, name);
      await enrol(server, { ...member, role: login.role, revoked: false }, areas);
      await server.query('UPDATE member SET inherited = false WHERE name = $1', [name]);
      return login;
    },
    endSessions,
  );
  const url = postgresUrl(address.postgres);
  const config = configOf(address);
  url.hostname ||= 'localhost';
  Object.assign(url, {
    username: role,
    password,
    pathname: encodeURIComponent(config.database || (config.user ?? '')),
  });
  for (const owners of ['user', 'password']) url.searchParams.delete(owners);
  if (config.ssl) url.searchParams.set('sslmode', 'verify-full');
  return { name, postgres: url.href, ca: address.ca };
}

export function setDeskAreas(address: Address, name: string, held: DeskArea[], areas: readonly Area[]): Promise<void> {
  return administer(address, async (server) => {
    await refuseNewerServer(server, areas);
    await enrol(server, { ...(await requireMember(server, name)), areas: held }, areas);
  });
}

/** NOLOGIN alone would leave open connections working, so they are ended too. */
export async function revokeMember(address: Address, name: string, areas: readonly Area[]): Promise<void> {
  const revoke = async (server: Connection) => {
    const member = await requireMember(server, name);
    await enrol(server, { ...member, revoked: true }, areas);
    await server.query(`ALTER ROLE ${quoted(member.role)} NOLOGIN PASSWORD NULL`);
    return member;
  };
  await administer(address, revoke, endSessions);
}

export function listMembers(address: Address): Promise<(Member & { connected: boolean })[]> {
  return administer(address, async (server) => {
    const sessions = await server.query<{ usename: string }>('SELECT DISTINCT usename FROM pg_stat_activity');
    const connected = new Set(sessions.map(({ usename }) => usename));
    return (await membersOf(server)).map((member) => ({ ...member, connected: connected.has(member.role) }));
  });
}
