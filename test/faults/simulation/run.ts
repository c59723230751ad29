// npm run simulate [-- COUNT [FIRST_SEED]]: the long run. A schedule that fails prints its seed and its story.
import { startPostgres } from '#test/support/local-servers.ts';
import { runSchedule } from './schedule.ts';

const [count = 1000, first = 1] = process.argv.slice(2).map(Number);
const cluster = await startPostgres();
const taken = {};
const failed = [];
for (let seed = first; seed < first + count; seed++) {
  const { steps, story, breaches } = await runSchedule(seed, { cluster });
  for (const step of steps) taken[step] = (taken[step] ?? 0) + 1;
  if (breaches.length > 0) {
    failed.push(seed);
    console.log([`Seed ${seed}`, ...story, ...breaches].join('\n'));
  }
  if (seed % 50 === 0) console.error(`${seed - first + 1} schedules, ${failed.length} failed`);
}
await cluster.stop();
console.log({ schedules: count, failed, taken });
process.exitCode = failed.length > 0 ? 1 : 0;
