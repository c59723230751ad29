// The counter with 20,000 offers: ranking them, and a keystroke reaching the quote in both windows.
import { randomInt } from 'node:crypto';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { dayInSeoul, addMonths } from '#core/calendar.ts';
import { interleave, report, scaled, summary } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { openApp } from '#test/support/window.ts';

const TWO_FRAMES = 1000 / 30;
const today = dayInSeoul(Date.now());
const situation = { id: 'residence-card', departure: addMonths(today, 10) };
const modelName = (index) => `${['갤럭시 S', 'iPhone ', '갤럭시 A', 'Redmi '][index % 4]}${Math.floor(index / 4)}`;

function priceSheet(count) {
  const rows = Array.from({ length: count }, (_, index) => {
    const [signup, carrier, plan, model] = [
      index % 3,
      Math.floor(index / 3) % 3,
      Math.floor(index / 9) % 12,
      Math.floor(index / 108),
    ];
    const amounts = [randomInt(700, 2000), randomInt(400), randomInt(200)].map((thousands) => thousands * 1000);
    return [
      ['SKT', 'KT', 'LG U+'][carrier],
      modelName(model),
      '256GB',
      `5G ${plan}`,
      33_000 + plan * 8000,
      ['신규', '번호이동', '기기변경'][signup],
      ...amounts,
    ].join();
  });
  return ['통신사,모델,용량,요금제,월정액,가입유형,출고가,공통지원금,추가지원금', ...rows].join('\n');
}

/** Notes, on the clock that both windows share, when the frame with each new amount has been drawn. */
const watchAmount = (page) =>
  page.evaluate(() => {
    const now = () => performance.timeOrigin + performance.now();
    addEventListener('keydown', ({ timeStamp }) => (window.pressedAt = performance.timeOrigin + timeStamp), true);
    new MutationObserver(() => {
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => window.drawn?.resolve(now());
        port2.postMessage(null);
      });
    }).observe(document.querySelector('[data-term=today]'), { subtree: true, characterData: true, childList: true });
  });

async function keystrokes(folder) {
  const app = await openApp(folder, { language: 'ko' });
  const { page } = app;
  const customer = await app.customer();
  const { best } = await app.call('counter.rank', { situation, activation: today });
  const proposals = best.slice(0, 3).map(({ proposal }) => proposal);
  const visit = { ...(await app.call('counter.openVisit')), language: 'vi', step: 'compare', situation, proposals };
  await app.call('counter.saveVisit', visit);
  await app.goTo('counter', { visit: visit.id });
  await customer.locator('[data-term=today]').first().waitFor();
  await page.getByLabel(app.t('quote:terms.upfront')).first().focus();

  const windows = [page, customer];
  await Promise.all(windows.map(watchAmount));
  const samples = [[], []];
  for (let stroke = 0; stroke < 210; stroke++) {
    await Promise.all(windows.map((each) => each.evaluate(() => void (window.drawn = Promise.withResolvers()))));
    await page.keyboard.press(stroke % 10 < 5 ? `${randomInt(1, 10)}` : 'Backspace');
    // A typist's pace, with a pause now and then that lets the visit save itself.
    await page.waitForTimeout(stroke % 10 === 4 ? 450 : 60);
    const drawn = await Promise.all(windows.map((each) => each.evaluate(() => window.drawn.promise)));
    const pressedAt = await page.evaluate(() => window.pressedAt);
    if (stroke < 10) continue;
    samples[0].push(drawn[0] - pressedAt);
    samples[1].push(Math.max(...drawn) - pressedAt);
  }
  await app.close();
  return samples.map(summary);
}

const folder = newFolder();
const usual = await openDesk({ folder });
await usual.call('catalog.import', { content: priceSheet(scaled(20_000)) });

const rank = () => usual.call('counter.rank', { situation, activation: today });
await rank();
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
const { ranking } = await interleave({ ranking: rank }, { rounds: 15, warmUp: 0 });
delay.disable();
report({
  name: 'rank-offers',
  ours: ranking.median,
  peer: 100,
  goal: 1,
  note: 'every way to sign each of 20,000 offers',
});
report({ name: 'stall-ranking', ours: delay.max / 1e6, peer: 50, goal: 1 });
await usual.close();

const [staff, both] = await keystrokes(folder);
report({
  name: 'input-quote-staff',
  ours: staff.p95,
  peer: TWO_FRAMES,
  goal: 1,
  note: `p95; median ${staff.median.toFixed(1)}`,
});
report({
  name: 'input-quote-both-windows',
  ours: both.p95,
  peer: TWO_FRAMES,
  goal: 1,
  note: `p95; median ${both.median.toFixed(1)}`,
});
removeFolder(folder);
