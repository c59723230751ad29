// The window as a person feels it: starting, memory, moving between screens, typing and scrolling.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { report, summary } from '#test/support/bench.ts';
import { newFolder, removeFolder, root } from '#test/support/scratch.ts';
import { attachTo, launchOptions, openApp, screensOf } from '#test/support/window.ts';
import { seededFolder } from './seeded.ts';

const EMPTY = join(import.meta.dirname, 'empty-window/main.js');
const TWO_FRAMES = 1000 / 30;

/** From starting the process to the frame after the first screen is drawn. Nothing attaches until it is over. */
async function timeLaunch(entry, folder) {
  const { executablePath, args, env } = launchOptions([entry, `--data-dir=${folder}`, '--remote-debugging-port=0']);
  const began = performance.timeOrigin + performance.now();
  const child = spawn(executablePath, args, { env, detached: true, stdio: ['ignore', 'ignore', 'pipe'] });
  const page = await attachTo(child, sleep(2000));
  const usable = await page.waitForFunction(
    () => performance.timeOrigin + performance.getEntriesByName('usable')[0]?.startTime,
  );
  const elapsed = (await usable.jsonValue()) - began;
  child.kill('SIGTERM');
  await once(child, 'exit');
  return elapsed;
}

async function launch(name, folder, goal) {
  const emptyFolder = newFolder();
  const [ours, peer] = [[], []];
  for (let round = 0; round < 9; round++) {
    ours.push(await timeLaunch(root, folder));
    peer.push(await timeLaunch(EMPTY, emptyFolder));
  }
  // The first two starts fill the code caches, as installing and a first day would.
  report({ name, ours: summary(ours.slice(2)).median, peer: summary(peer.slice(2)).median, goal });
  removeFolder(emptyFolder);
}

/** All of an app's processes, in megabytes, with each shared page counted once. */
async function memoryOf({ electron }) {
  const ids = await electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
  const sizes = ids.map((id) => Number(/Pss:\s+(\d+)/.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]));
  return sizes.reduce((sum, size) => sum + size) / 1024;
}

/** Until the frame in which the screen stands complete has been drawn. */
const timeSwitch = (page, screen) =>
  page.evaluate(async (id) => {
    const began = performance.now();
    location.hash = id;
    const ready = () =>
      document.querySelector(`main[data-screen="${id}"]`) && !document.querySelector('[aria-busy="true"]');
    do await new Promise(requestAnimationFrame);
    while (!ready());
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    return performance.now() - began;
  }, screen);

/** Notes, for each key or turn of the wheel, the time until the next frame has been drawn. */
const watchInput = (page) =>
  page.evaluate(() => {
    window.delays = { keydown: [], wheel: [] };
    const note = async ({ type, timeStamp }) => {
      await new Promise(requestAnimationFrame);
      await scheduler.postTask(() => {}, { priority: 'user-blocking' });
      window.delays[type].push(performance.now() - timeStamp);
    };
    for (const type of Object.keys(window.delays)) addEventListener(type, note, { capture: true, passive: true });
  });

async function typeAndScroll({ page }) {
  const field = page.locator('main input[type=search]:visible').first();
  const list = page.locator('main [role=grid]:visible').first();
  if (await list.count()) {
    await list.hover();
    for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, 120).then(() => sleep(50));
  }
  if (await field.count()) {
    await field.pressSequentially('galaxy 5g', { delay: 120 });
    await field.fill('');
  }
}

async function visitEveryScreen(folder) {
  const app = await openApp(folder, { language: 'ko' });
  await sleep(3000);
  const screens = (await screensOf(app)).filter((screen) => screen !== 'help');
  const switches = [[], [], [], []];
  for (const round of switches) {
    for (const screen of screens) round.push([screen, await timeSwitch(app.page, screen).finally(() => sleep(300))]);
  }
  const memory = await memoryOf(app);

  await watchInput(app.page);
  for (const screen of screens) await app.goTo(screen).then(() => typeAndScroll(app));
  const delays = await app.page.evaluate(() => window.delays);
  await app.close();
  return { memory, delays, first: switches[0], again: switches.slice(1).flat() };
}

const usual = await seededFolder('usual');
await launch('launch-usual', usual, 1 / 2);
const { memory, delays, first, again } = await visitEveryScreen(usual);

const empty = await openApp(usual, { options: launchOptions([EMPTY]) });
await sleep(3000);
report({ name: 'memory', ours: memory, peer: await memoryOf(empty), unit: 'MB', goal: 1 / 2 });
await empty.close();
removeFolder(usual);

const slowest = (visits) =>
  [...new Map(visits.toSorted(([, a], [, b]) => a - b))]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, 5)
    .map(([screen, ms]) => `${screen} ${ms.toFixed(0)}`);
const inputs = [
  { name: 'input-keystroke', samples: delays.keydown, peer: TWO_FRAMES },
  { name: 'input-scroll', samples: delays.wheel, peer: TWO_FRAMES },
  { name: 'input-switch', samples: again.map(([, ms]) => ms), peer: TWO_FRAMES, detail: slowest(again) },
  { name: 'input-first-visit', samples: first.map(([, ms]) => ms), peer: 100, detail: slowest(first) },
].map(({ samples, detail = [], ...row }) => {
  const { median, p95 } = summary(samples);
  return {
    ...row,
    ours: p95,
    goal: 1,
    note: [`p95 of ${samples.length}; median ${median.toFixed(0)}`, ...detail].join(', '),
  };
});
for (const row of inputs) report(row);
const [worst] = inputs.toSorted((a, b) => a.peer / a.ours - b.peer / b.ours);
report({ ...worst, name: 'input', note: `the worst: ${worst.name}` });

const large = await seededFolder('large');
await launch('launch', large, 1 / 1.5);
removeFolder(large);
