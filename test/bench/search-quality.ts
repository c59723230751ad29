// MRR@10 over matches and then similar results, with one index for each folder of documents and queries.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { search } from '#core/search/area.ts';
import { searchIndex } from '#core/search/search-index.ts';
import { kind } from '#core/store/kind.ts';
import { data, report } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';

const CUT_OFF = 10;
const goalOf = (set, file) => (file !== 'queries.jsonl' ? 0.98 : set === 'hi' ? 0.94 : 0.95);

// A guide must have a title, and some sets have none; so the documents get a kind of their own, indexed as guides are.
const document = kind({
  name: 'document',
  area: 'all',
  schema: z.object({ language: z.string(), title: z.string().default(''), body: z.string().default('') }),
  derived: [searchIndex({ name: 'document', permission: 'signedIn', texts: (record) => [record] })],
});
const areas = [search, area({ name: 'documents', kinds: [document], operations: {} })];

const linesOf = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

const folders = [data, ...readdirSync(data).map((name) => join(data, name))].filter((folder) =>
  existsSync(join(folder, 'docs.jsonl')),
);
if (folders.length === 0) throw new Error(`No folder in ${data} holds docs.jsonl`);

for (const folder of folders) {
  const set = basename(folder);
  const desk = await openDesk({ areas });
  const language =
    desk.host.languages.list().find(({ code }) => code.split('-')[0] === set.split(/[-_]/)[0])?.code ?? 'und';
  await desk.store.write((tx) => {
    for (const { id, title, body } of linesOf(join(folder, 'docs.jsonl')))
      tx.put(document, { id: String(id), language, title, body });
  });

  for (const file of readdirSync(folder).filter((name) => /^queries.*\.jsonl$/.test(name))) {
    const queries = linesOf(join(folder, file));
    let sum = 0;
    for (const { query, relevant } of queries) {
      const { matches, similar } = await desk.call('search.find', { index: 'document', query, language });
      const place = [...matches, ...similar].slice(0, CUT_OFF).findIndex(({ id }) => relevant.map(String).includes(id));
      if (place >= 0) sum += 1 / (place + 1);
    }
    const name = `mrr-${set}${file.slice('queries'.length, -'.jsonl'.length)}`;
    report({
      name,
      ours: sum / queries.length,
      peer: goalOf(set, file),
      unit: 'MRR@10',
      goal: 1,
      score: true,
      note: `${queries.length} queries`,
    });
  }
  await desk.close();
}
