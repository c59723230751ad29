// What `changgu doctor` and the help screen check. A result names causes and counts, and nothing of any person.
import { readFile, stat, statfs } from 'node:fs/promises';
import { arch, platform, release } from 'node:os';
import { shelfIn, shelved } from '../accounts/backup/shelf.ts';
import { DAY, HOUR, MINUTE } from '../calendar.ts';
import { deskFileIn, unguardedKey } from '../desk.ts';
import { failureOf } from '../failure.ts';
import { faultLogIn } from '../fault-log.ts';
import { MEGABYTE } from '../limits.ts';
import { type HostContext, nothing, standalone } from '../operation.ts';
import { makePdf } from '../pdf/engine.ts';
import { type Failure, Refusal } from '../refusal.ts';
import { resourcePath } from '../resources.ts';
import { Connection } from '../server/connection.ts';
import { isJoined, membership } from '../server/membership.ts';
import { openRedis } from '../server/redis.ts';

const SPARE = 500 * MEGABYTE;

/** Throws what is wrong. `skipped` is for what this desk does not have. */
type Check = (context: HostContext) => Promise<'skipped' | void>;

function serverOf({ host: { desk } }: HostContext) {
  return desk && isJoined(desk.store) ? desk.store.setting(membership) : null;
}

const CHECKS = {
  async database({ host }) {
    const { store } = await host.requireDesk();
    if (store.db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new Refusal('common.damaged');
  },

  async disk({ host }) {
    const { bavail, bsize } = await statfs(host.folder);
    // A backup needs as much room again as the desk takes.
    const needed = SPARE + (await stat(deskFileIn(host.folder))).size;
    if (bavail * bsize >= needed) return;
    const [free, wanted] = [bavail * bsize, needed].map((bytes) => Math.round(bytes / MEGABYTE)) as [number, number];
    throw new Refusal('common.doctor.lowDisk', { free, wanted });
  },

  async clock({ host: { desk }, now }) {
    const written = desk?.store.value<number>('SELECT written_at FROM write_log ORDER BY seq DESC LIMIT 1') ?? 0;
    if (written > now + HOUR) throw new Refusal('common.doctor.clockWentBack', { written });
  },

  async fonts({ languages }) {
    const names = languages.list().map(({ code, name }) => ({ text: `${name} `, lang: code }));
    const content = [false, true].map((bold) => ({ type: 'text' as const, content: names, bold }));
    await makePdf({ title: 'Changgu', lang: 'en', content }, languages);
  },

  async backup({ host: { desk, folder }, now }) {
    if (!desk || desk.store.setting(unguardedKey)) return 'skipped';
    const recent = (await shelved(shelfIn(folder))).some(({ madeAt }) => now - madeAt < 3 * DAY);
    const oldest = desk.store.value<number>('SELECT written_at FROM write_log ORDER BY seq LIMIT 1') ?? now;
    if (!recent && now - oldest > DAY) throw new Refusal('common.doctor.noBackup');
  },

  async postgres(context) {
    const server = serverOf(context);
    if (!server) return 'skipped';
    const connection = await Connection.open(server);
    const [row] = await connection
      .query<{ now: number }>('SELECT changgu.now_ms() AS now')
      .finally(() => connection.close());
    const minutes = Math.round(Math.abs(context.host.clock() - Number(row?.now)) / MINUTE);
    if (minutes > 5) throw new Refusal('common.doctor.clockOff', { minutes });
  },

  async redis(context) {
    const server = serverOf(context);
    if (!server?.redis) return 'skipped';
    const redis = await openRedis(server.redis, server.ca);
    const answered = redis.status === 'ready';
    redis.disconnect();
    if (!answered) throw new Refusal('common.doctor.noRedis');
  },
} satisfies Record<string, Check>;

export interface Finding {
  check: keyof typeof CHECKS;
  state: 'ok' | 'skipped' | 'problem';
  problem?: Failure;
}

async function examine(check: Finding['check'], context: HostContext): Promise<Finding> {
  try {
    return { check, state: (await CHECKS[check](context)) ?? 'ok' };
  } catch (error) {
    return { check, state: 'problem', problem: failureOf(error) ?? context.host.report(error) };
  }
}

export const doctor = standalone({
  input: nothing,
  background: true,
  async run(_, context) {
    const findings: Finding[] = [];
    for (const check of Object.keys(CHECKS)) findings.push(await examine(check as Finding['check'], context));

    const { version } = JSON.parse(await readFile(resourcePath('..', 'package.json'), 'utf8')) as { version: string };
    const faults = await readFile(faultLogIn(context.host.folder), 'utf8').catch(() => '');
    // Parameters and folders are left out: a path often holds its user's name.
    const report = [
      `Changgu ${version}, Electron ${process.versions.electron}, ${platform()} ${release()} ${arch()}`,
      new Date(context.now).toISOString(),
      ...findings.map(({ check, state, problem }) => `${check}: ${problem?.code ?? state}`),
      '',
      faults.slice(-100_000).replaceAll(/(?:file:|[A-Z]:\\|\/).*[\\/]/g, ''),
    ].join('\n');
    return { version, findings, report };
  },
});
