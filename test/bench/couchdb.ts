// CouchDB as one node on loopback, with its own defaults.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaPeer } from '#test/support/bench.ts';
import { eventually, freePort, supervise } from '#test/support/local-servers.ts';
import { newFolder } from '#test/support/scratch.ts';

export async function startCouchDb() {
  const prefix = condaPeer('couchdb=3.3.1');
  const [folder, port] = [newFolder(), await freePort()];
  const settings = {
    couchdb: `single_node = true\ndatabase_dir = ${folder}\nview_index_dir = ${folder}`,
    chttpd: `bind_address = 127.0.0.1\nport = ${port}`,
    admins: 'bench = bench',
    log: 'level = error',
  };
  const ini = Object.entries(settings).map(([section, lines]) => `[${section}]\n${lines}\n`);
  writeFileSync(join(folder, 'local.ini'), ini.join(''));
  // Its shipped arguments, but with no node name, so that Erlang opens no port of its own.
  writeFileSync(join(folder, 'vm.args'), '+SDio 16\n+Bd -noinput\n');
  const env = {
    ...process.env,
    PATH: `${join(prefix, 'bin')}:${process.env.PATH}`,
    COUCHDB_ARGS_FILE: join(folder, 'vm.args'),
    COUCHDB_INI_FILES: `${join(prefix, 'lib/couchdb/etc/default.ini')} ${join(folder, 'local.ini')}`,
  };
  const stop = supervise([join(prefix, 'bin/couchdb')], folder, { env });
  await eventually(async () => (await fetch(`http://127.0.0.1:${port}/_up`)).ok);
  return { url: `http://bench:bench@127.0.0.1:${port}`, stop };
}
