// Every repeatable operation, called from the window, and every command that needs no file, at three sizes of desk.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { interleave, report, summary, timed } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { eventually } from '#test/support/local-servers.ts';
import { removeFolder, root } from '#test/support/scratch.ts';
import { openApp } from '#test/support/window.ts';
import { seededFolder, SIZES, workloads } from './seeded.ts';

const ROUNDS = { lookUp: 15, bulk: 3 };

/** The trials of every area, each with its inputs made beforehand, since the app will have the desk to itself. */
async function trialsOn(folder) {
  const desk = await openDesk({ folder });
  const trials = [];
  for (const workload of workloads) {
    for (const { name, label, bulk, input } of await workload.trials(desk)) {
      const inputs = [];
      for (let round = 0; round <= ROUNDS[bulk ? 'bulk' : 'lookUp']; round++) inputs.push(await input(round));
      trials.push({ name, title: label ? `${name} (${label})` : name, bulk, inputs });
    }
  }
  await desk.close();
  return trials;
}

async function timeOperations(folder) {
  const trials = await trialsOn(folder);
  const app = await openApp(folder);
  await app.goTo('preferences');
  await app.electron.evaluate(() => {
    globalThis.delays = process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.delays.enable();
  });

  // The inspector loses an answer now and then, when the main process collects garbage.
  const inMain = (read) => eventually(() => app.electron.evaluate(read), 2000);
  const timings = new Map();
  for (const { name, title, bulk, inputs } of trials) {
    await inMain(() => globalThis.delays.reset());
    const [first, ...samples] = await app.page.evaluate(
      async ([operation, each]) => {
        const elapsed = [];
        for (const input of each) {
          const began = performance.now();
          const { failure } = await window.changgu.call(operation, input);
          if (failure) throw new Error(`${operation}: ${JSON.stringify(failure)}`);
          elapsed.push(performance.now() - began);
        }
        return elapsed;
      },
      [name, inputs],
    );
    const stall = await inMain(() => globalThis.delays.max / 1e6);
    timings.set(title, { bulk, first, stall, median: summary(samples).median });
  }
  await app.close();
  return timings;
}

function run(...args) {
  const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw new Error(`${args.join(' ')}: ${stderr}`);
}

const command = (folder, args) => () => run(join(root, 'out/main/cli.js'), '--data-dir', folder, ...args, '--json');

async function timeCommands(folder) {
  const timings = new Map();
  for (const args of workloads.flatMap(({ commands }) => commands)) {
    const median = Math.min(await timed(command(folder, args)), await timed(command(folder, args)));
    timings.set(`changgu ${args.join(' ')}`, { bulk: true, median });
  }
  return timings;
}

const results = {};
for (const size of Object.keys(SIZES)) {
  const folder = await seededFolder(size);
  if (size === 'usual') {
    const { ours, bare } = await interleave(
      { ours: command(folder, ['status']), bare: () => run('-e', '0') },
      { rounds: 15 },
    );
    report({
      name: 'command',
      ours: ours.median,
      peer: bare.median,
      goal: 1 / 3,
      note: '`status`, against the bare runtime',
    });
  }
  results[size] = new Map([...(await timeCommands(folder)), ...(await timeOperations(folder))]);
  removeFolder(folder);
}

const rows = [...results.large].map(([title, { bulk, median, first, stall }]) => ({
  title,
  bulk,
  stall,
  ours: median,
  peer: results.usual.get(title).median,
  note: [
    `small desk ${results.small.get(title).median.toFixed(1)} ms`,
    ...(stall === undefined ? [] : [`first call ${first.toFixed(0)} ms`, `main stalls ${stall.toFixed(0)} ms`]),
  ].join('; '),
}));
const goalOf = (bulk) => (bulk ? 1 / 11 : 1 / 2);
for (const { title, bulk, ours, peer, note } of rows)
  report({ name: `10× ${title}`, ours, peer, note, goal: goalOf(bulk) });

for (const [name, bulk] of [
  ['growth', false],
  ['growth-bulk', true],
]) {
  const among = rows.filter((row) => Boolean(row.bulk) === bulk);
  const [{ title, ours, peer }] = among.toSorted((a, b) => b.ours / b.peer - a.ours / a.peer);
  const within = among.filter((row) => row.peer / row.ours >= goalOf(bulk)).length;
  report({
    name,
    ours,
    peer,
    goal: goalOf(bulk),
    note: `the worst, ${title}; ${within} of ${among.length} meet the goal`,
  });
}

for (const size of ['usual', 'large']) {
  const [[title, { stall }]] = [...results[size]].toSorted(([, a], [, b]) => (b.stall ?? 0) - (a.stall ?? 0));
  report({
    name: size === 'usual' ? 'stall' : 'stall-large',
    ours: stall,
    peer: 50,
    goal: 1,
    note: `the worst, during ${title}`,
  });
}
