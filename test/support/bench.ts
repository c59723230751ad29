// What every benchmark shares: timing, peers, and the rows that `npm run bench` prints.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cacheFolder } from '../../scripts/setup/electron.js';

/** `scale` shrinks the data, for a quick try. `data` is the folder given as `--data`. */
export const { rowsFile, data, scale = 1 } = JSON.parse(process.env.CHANGGU_BENCH ?? '{}');

export const scaled = (size) => Math.max(1, Math.round(size * scale));

const rounded = (value) => Number(value.toPrecision(3));

/**
 * One row. `ours` and `peer` are costs (time or memory), so `ratio` = peer ÷ ours, and the goal is the least ratio
 * that will do: 5 for "five times as fast", 0.5 for "at most twice". For a budget, `peer` is the budget. For a score,
 * where more is better, pass `score: true`.
 */
export function report({ name, ours, peer, unit = 'ms', goal = undefined, note = undefined, score = false }) {
  const ratio = score ? ours / peer : peer / ours;
  const met = goal === undefined ? undefined : ratio >= goal;
  const row = { name, ours: rounded(ours), peer: rounded(peer), ratio: rounded(ratio), unit, goal, met, note };
  console.error(JSON.stringify(row));
  if (rowsFile) appendFileSync(rowsFile, `${JSON.stringify(row)}\n`);
}

export function summary(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
  return { median: at(0.5), p95: at(0.95), worst: sorted.at(-1) };
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Most of a row: the longest pause of an app's main process during `work`, against its budget. */
export async function longestPause(app, work) {
  await app.electron.evaluate(() => {
    globalThis.pauses = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.pauses.enable();
  });
  const took = await timed(work);
  const pause = await app.electron.evaluate(() => globalThis.pauses.disable() && globalThis.pauses.max / 1e6);
  return { ours: pause, peer: 50, goal: 1, note: `the work took ${Math.round(took)} ms` };
}

/** Times each contender once a round, in rotating order. Gives `{median, p95, worst}` in ms under each name. */
export async function interleave(contenders, { rounds = 30, warmUp = 3 } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, samples: [] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const index of entries.keys()) {
      const { work, samples } = entries[(index + round) % entries.length];
      const elapsed = await timed(() => work(round));
      if (round >= warmUp) samples.push(elapsed);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summary(samples)]));
}

function cached(specs, install) {
  const folder = join(cacheFolder, 'peers', specs.join('+').replaceAll(/[^\w.+-]/g, '_'));
  const done = join(folder, '.installed');
  if (!existsSync(done)) {
    install(folder, { stdio: ['ignore', 2, 2], env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } });
    writeFileSync(done, '');
  }
  return folder;
}

/** Installs npm packages, given as `name@version`, outside the project. Gives a `require` that finds them. */
export function npmPeers(...specs) {
  const folder = cached(specs, (prefix, options) => {
    mkdirSync(prefix, { recursive: true });
    execFileSync(
      'npm',
      ['install', '--prefix', prefix, '--loglevel=error', '--no-audit', '--no-fund', ...specs],
      options,
    );
  });
  return createRequire(join(folder, 'index.js'));
}

/** Installs a program, given as `name=version`, from conda-forge. Gives the folder that holds its `bin`. */
export function condaPeer(spec) {
  return cached([spec], (prefix, options) =>
    execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', spec], options),
  );
}
