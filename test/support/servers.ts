// A shared server and joined desks, for Vitest, Playwright and benchmarks alike.
import { randomBytes } from 'node:crypto';
import { AREAS } from '#core/areas.ts';
import { addMember, setUpServer } from '#core/server/administration.ts';
import { joinFileOf } from '#core/server/join-file.ts';
import { DESK_AREAS } from '#core/store/kind.ts';
import { openDesk } from './desk.ts';
import { runSql, startPostgres, startRedis } from './local-servers.ts';

export { eventually, runSql } from './local-servers.ts';

let shared;

/**
 * A database of its own, set up by an owner who is no superuser. One cluster serves the whole process, and ends with
 * it. `redis: true` starts a Redis as well. `close` closes the desks that joined it, too.
 */
export async function openServer({ areas = AREAS, redis = false, cluster = undefined, setUp = true } = {}) {
  cluster ??= await (shared ??= startPostgres());
  const database = `shop_${randomBytes(4).toString('hex')}`;
  await runSql(cluster.urlOf(), `CREATE ROLE ${database} LOGIN CREATEROLE PASSWORD 'owner'`);
  await runSql(cluster.urlOf(), `CREATE DATABASE ${database} OWNER ${database}`);
  const postgres = `postgres://${database}:owner@127.0.0.1:${cluster.port}/${database}`;
  const cache = redis ? await startRedis() : undefined;
  if (setUp) await setUpServer({ postgres, redis: cache?.url }, areas);

  const desks = [];
  let members = 0;
  return {
    areas,
    cluster,
    database,
    desks,
    /** The owner's URL. */
    postgres,
    redis: cache,
    /** Runs SQL as the owner, as by hand in psql. For another role use `runSql(itsUrl, …)`. */
    sql: (text, params?) => runSql(postgres, text, params),
    /** Gives `{ name, postgres }`, which is the content of a join file. */
    addDesk: (held = DESK_AREAS, name = `desk-${++members}`) =>
      addMember({ postgres }, { name, site: false, areas: [...held] }, areas),
    addSite: (name = `site-${++members}`) => addMember({ postgres }, { name, site: true, areas: [] }, areas),
    async close() {
      for (const desk of desks.splice(0)) await desk.close();
      await cache?.stop();
    },
  };
}

/** As `openServer`, closed when the Vitest test ends. */
export async function testServer(options?) {
  const { onTestFinished } = await import('vitest');
  const server = await openServer(options);
  onTestFinished(() => server.close());
  return server;
}

/**
 * A desk as `openDesk` gives it, joined with these areas. Nothing moves until its `sync()` is called.
 * `through` is a fault proxy; `desk` is one that has worked alone until now.
 */
export async function joinedDesk(server, held = DESK_AREAS, { through, desk, name, ...options } = {}) {
  const invitation = await server.addDesk(held, name);
  if (!desk) server.desks.push((desk = await openDesk({ areas: server.areas, ...options })));
  const postgres = through?.reroute(invitation.postgres) ?? invitation.postgres;
  await desk.call('sync.join', { invitation: joinFileOf({ ...invitation, postgres }) });
  return { ...desk, ...invitation, sync: () => desk.call('sync.now', { retries: 0 }) };
}
