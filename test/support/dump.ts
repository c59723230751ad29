// pg_dump and its way back, as an administrator would use them.
import { execFileSync } from 'node:child_process';
import { postgresProgram, runSql } from './local-servers.ts';

export const dumpOf = (server) =>
  execFileSync(postgresProgram('pg_dump'), [server.cluster.urlOf(server.database)], { maxBuffer: 2 ** 28 });

/** Leaves an empty database of the same name. The cluster's roles stay. */
export async function emptyDatabase({ cluster, database }) {
  await runSql(cluster.urlOf(), `DROP DATABASE IF EXISTS ${database} WITH (FORCE)`);
  await runSql(cluster.urlOf(), `CREATE DATABASE ${database} OWNER ${database}`);
}

export async function restore(server, dump) {
  await emptyDatabase(server);
  const url = server.cluster.urlOf(server.database);
  execFileSync(postgresProgram('psql'), ['--quiet', '--no-psqlrc', url], { input: dump, stdio: 'pipe' });
}
