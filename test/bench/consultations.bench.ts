// Whether the app grows as a day goes by. `--scale 10` runs 1,000 consultations.
import { report, scaled } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { openApp } from '#test/support/window.ts';

const COUNT = scaled(100);
const WARM_UP = 30;
const ISSUING_EVERY = 20;

const folder = newFolder();
await (await openDesk({ folder, sample: true })).close();
const app = await openApp(folder);
const { page } = app;
const customer = await app.customer();

const pressOn = async (step, ...keys) => {
  await page.waitForFunction(
    (name) => document.querySelector('[aria-current=step]')?.textContent.includes(name),
    app.t(`counter:steps.${step}`),
  );
  for (const key of keys) await page.keyboard.press(key);
};

async function consult(number) {
  await page.waitForFunction(
    () => document.querySelector('main input[type=search]') && !document.querySelector('[aria-current=step]'),
  );
  await page.keyboard.press('n');
  await pressOn('language', `${1 + (number % 7)}`, '1', `${1 + (number % 9)}`, `${2 + (number % 8)}`, 'Alt+4', 'Enter');
  await pressOn('compare', 'Enter', '1', '1', '1', '1');
  if (number % ISSUING_EVERY === 0) {
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').getByRole('img').first().waitFor();
    await page.keyboard.press('Escape');
  }
  await page.evaluate(() => {
    void window.changgu.call('counter.setVisitStatus', {
      id: new URLSearchParams(location.hash.split('?')[1]).get('visit'),
      status: 'closed',
    });
    location.hash = 'counter';
  });
}

/** What both windows still hold after a collection, in megabytes. */
async function held() {
  let bytes = 0;
  for (const window of [page, customer]) {
    const session = await window.context().newCDPSession(window);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
    bytes += usedSize + embedderHeapUsedSize;
  }
  return bytes / 2 ** 20;
}

await app.goTo('counter');
for (let number = 0; number < WARM_UP; number++) await consult(number);
const before = await held();
for (let number = 0; number < COUNT; number++) await consult(number);
const note = `both windows' heaps after ${COUNT} more consultations, against after the first ${WARM_UP}`;
report({ name: 'memory-consultations', ours: await held(), peer: before, unit: 'MB', goal: 0.8, note });
await app.close();
removeFolder(folder);
