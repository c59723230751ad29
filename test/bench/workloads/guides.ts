import { readFileSync } from 'node:fs';
import { fromMarkdown } from '#core/guides/from-markdown.ts';
import { guide } from '#core/guides/kinds.ts';
import { resourcePath } from '#core/resources.ts';
import { fileOf } from '../../support/guides.ts';

const USUAL = 1000;

const samples = readFileSync(resourcePath('samples', 'guides.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ body }) => Object.keys(body).length === 7);

const slugOf = (number) => `guide-${((number * 2654435761) >>> 0).toString(36)}`;

/** One sample's title over the paragraphs of two others, with a word of its own. */
function guideOf(number) {
  const [first, second, third] = [1, 9, 81].map((step) => samples[Math.floor(number / step) % samples.length]);
  const slug = slugOf(number);
  const inEach = (textIn) => Object.fromEntries(Object.keys(first.title).map((code) => [code, textIn(code)]));
  const title = inEach((code) => `${first.title[code]} ${slug.slice(6)}`);
  const body = inEach((code) => `${second.body[code]}\n\n${third.body[code].split('\n')[0]} ${number}`);
  return { ...first, slug, title, body };
}

const fileWith = (guides) => fileOf('guides.jsonl', guides.map((each) => JSON.stringify(each)).join('\n'));

export async function seed(desk, factor) {
  const guides = Array.from({ length: Math.round(USUAL * factor) }, (_, number) => guideOf(number));
  await desk.call('guides.import', { file: fileWith(guides) });
  const revised = guides.filter((_, number) => number % 20 === 0);
  await desk.call('guides.import', {
    file: fileWith(revised.map(({ slug }) => ({ slug, title: { ko: `새 ${slug}` } }))),
  });
  for (const { slug } of revised) await desk.call('guides.view', { slug });
}

const QUERIES = ['bank', '외국인등록증', 'страховка', 'the cu tru', '签证', 'insurence'];

export async function trials({ store }) {
  const slugIn = (round) => slugOf(round % store.count(guide));
  const one = (language) => (round) => ({ slug: slugIn(round), language });
  const typed = (round) => ({
    ...one('en')(round),
    title: 'Title',
    blocks: fromMarkdown(`${samples[0].body.en} ${round}`),
  });
  const page = (order, language) => ({ name: 'guides.page', label: order, input: () => ({ order, language }) });
  return [
    page('popular', 'en'),
    page('recent', 'ko'),
    page('title', 'uz'),
    { name: 'guides.shelves', input: () => undefined },
    { name: 'guides.search', input: (round) => ({ query: QUERIES[round % QUERIES.length], language: 'en' }) },
    { name: 'guides.read', input: one('vi') },
    { name: 'guides.forCustomer', input: one('ne') },
    { name: 'guides.view', input: one('en') },
    { name: 'guides.coverage', input: () => ({ language: 'ru' }) },
    { name: 'guides.open', input: one('en') },
    { name: 'guides.saveDraft', input: typed },
    { name: 'guides.publish', input: one('en') },
    { name: 'guides.history', input: one('en') },
    { name: 'guides.terms', input: () => undefined },
    { name: 'guides.print', input: (round) => ({ slug: slugIn(round), languages: ['vi', 'ko'] }) },
    { name: 'guides.handOut', bulk: true, input: () => ({ language: 'vi', format: 'xliff' }) },
    { name: 'guides.export', bulk: true, input: () => ({ format: 'jsonl' }) },
  ];
}

export const commands = [
  ['guides', 'list', '--lang', 'vi'],
  ['guides', 'show', slugOf(1), '--lang', 'vi'],
  ['guides', 'coverage'],
];
