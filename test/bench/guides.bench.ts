// The library and the coverage matrix at the usual size and at ten times that, with every guide in seven languages.
import { readFileSync } from 'node:fs';
import { resourcePath } from '#core/resources.ts';
import { interleave, report, scaled, timed } from '../support/bench.ts';
import { openDesk } from '../support/desk.ts';
import { fileOf } from '../support/guides.ts';

const TWO_FRAMES = 33;
const FIRST_VISIT = 100;

const samples = readFileSync(resourcePath('samples', 'guides.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ body }) => Object.keys(body).length === 7);

function lineOf(number) {
  const sample = samples[number % samples.length];
  const word = ((number * 2654435761) >>> 0).toString(36);
  const varied = (field) => Object.fromEntries(Object.entries(field).map(([code, text]) => [code, `${text} ${word}`]));
  return JSON.stringify({ ...sample, slug: word, title: varied(sample.title), body: varied(sample.body) });
}

async function library(size) {
  const desk = await openDesk();
  const file = fileOf('guides.jsonl', Array.from({ length: size }, (_, number) => lineOf(number)).join('\n'));
  return { desk, imported: await timed(() => desk.call('guides.import', { file })) };
}

const usual = await library(scaled(1000));
const large = await library(scaled(10_000));
report({ name: 'growth-guides-import', ours: large.imported, peer: usual.imported, goal: 1 / 11 });

const firstPage = await timed(() => large.desk.call('guides.page', { language: 'en', order: 'popular' }));
report({ name: 'guides-first-page', ours: firstPage, peer: FIRST_VISIT, goal: 1 });

const LOOK_UPS = {
  popular: ['guides.page', { language: 'en', order: 'popular' }],
  'by-title': ['guides.page', { language: 'uz', order: 'title' }],
  read: ['guides.read', { language: 'vi', slug: '0' }],
  coverage: ['guides.coverage', { language: 'ru' }],
};
for (const [name, [operation, input]] of Object.entries(LOOK_UPS)) {
  const times = await interleave({
    usual: () => usual.desk.call(operation, input),
    large: () => large.desk.call(operation, input),
  });
  report({
    name: `guides-${name}`,
    ours: times.large.p95,
    peer: TWO_FRAMES,
    goal: 1,
    note: 'p95, ten times the usual',
  });
  report({ name: `growth-guides-${name}`, ours: times.large.median, peer: times.usual.median, goal: 1 / 2 });
}

await usual.desk.close();
await large.desk.close();
