// Real PostgreSQL and Redis on free loopback ports, in scratch folders. They end with the process that started them.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { newFolder, removeFolder } from './scratch.ts';

const DEBIAN = '/usr/lib/postgresql';

/** Debian keeps the server's programs off the PATH. POSTGRES_BIN picks another installation. */
export function postgresProgram(name) {
  const installed = existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).toSorted().at(-1), 'bin') : '';
  return join(process.env.POSTGRES_BIN ?? installed, name);
}

/** PostgreSQL does not run as root. */
function unprivileged() {
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

/** Waits until `attempt` neither throws nor gives false. */
export async function eventually(attempt, patience = 60_000) {
  for (const deadline = performance.now() + patience; ; await sleep(10)) {
    try {
      const result = await attempt();
      if (result !== false) return result;
      throw new Error(`Never came true: ${attempt}`);
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

/** Runs a program under a shell that stops it, and removes its folder, once this process closes the pipe or dies. */
export function supervise(command, folder, { stopWith = 'TERM', ...options } = {}) {
  const script = `"$@" >>log 2>&1 & read -r keep; kill -${stopWith} $! 2>/dev/null; wait; [ "$keep" ] || rm -rf "$PWD"`;
  const shell = spawn('sh', ['-c', script, 'sh', ...command], {
    ...options,
    cwd: folder,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(shell, 'exit');
  shell.unref();
  shell.stdin.unref();
  return async ({ keep = false } = {}) => {
    shell.ref();
    if (shell.stdin.writable) shell.stdin.end(keep ? 'keep\n' : '');
    await ended;
  };
}

/** Runs statements on a connection of their own, and gives the rows of the last. */
export async function runSql(url, sql, params?) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return [await client.query(sql, params)].flat().at(-1).rows;
  } finally {
    await client.end();
  }
}

/** `durable` keeps fsync on, as a benchmark must. A killed server loses nothing either way: only a power cut would. */
export async function startPostgres({ durable = false, settings = {} } = {}) {
  const user = unprivileged();
  const folder = newFolder();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, 'data');
  const init = ['-D', data, '-U', 'postgres', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync', '--auth=trust'];
  await promisify(execFile)(postgresProgram('initdb'), init, { ...user, cwd: folder });
  const rules = 'host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n';
  writeFileSync(join(data, 'pg_hba.conf'), rules);

  const port = await freePort();
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', fsync: durable, ...settings };
  const options = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
  const urlOf = (database = 'postgres') => `postgres://postgres@127.0.0.1:${port}/${database}`;
  let halt;
  const cluster = {
    port,
    folder,
    /** The superuser's. */
    urlOf,
    async start() {
      halt = supervise([postgresProgram('postgres'), '-D', data, ...options], folder, { ...user, stopWith: 'QUIT' });
      await eventually(() => runSql(urlOf(), 'SELECT 1'));
    },
    /** `kill -9` of the server and all its children. */
    async kill() {
      const leader = Number.parseInt(readFileSync(join(data, 'postmaster.pid'), 'utf8'));
      process.kill(leader, 'SIGSTOP');
      const children = execFileSync('pgrep', ['-P', String(leader)], { encoding: 'utf8' })
        .trim()
        .split('\n');
      for (const pid of [...children, leader]) process.kill(Number(pid), 'SIGKILL');
      await halt({ keep: true });
    },
    async stop() {
      await halt();
      removeFolder(folder);
    },
  };
  await cluster.start();
  return cluster;
}

export async function startRedis() {
  const port = await freePort();
  let halt;
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    /** After `stop` it comes back empty, on the same port. */
    async start() {
      halt = supervise(['redis-server', '--port', String(port), '--bind', '127.0.0.1', '--save', ''], newFolder());
      await eventually(async () => {
        const socket = connect(port, '127.0.0.1');
        await once(socket, 'connect');
        socket.destroy();
      });
    },
    stop: () => halt(),
  };
  await redis.start();
  return redis;
}
