import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { area } from '../area.ts';
import { addDays } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { byId, type NamedFile, nothing, operation } from '../operation.ts';
import { makePdf } from '../pdf/engine.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { resourcePath } from '../resources.ts';
import { searchOnServer } from '../search/server-schema.ts';
import { coverage } from './coverage.ts';
import { editingOperations } from './editing.ts';
import { exchangeOperations } from './exchange.ts';
import { slug } from './guide.ts';
import { draft, guide, revision, term } from './kinds.ts';
import { libraryOperations, readingOf, requireGuide } from './library.ts';
import { fetchImages } from './pictures.ts';
import { imagesIn } from './structure.ts';

const print = operation({
  input: z.object({ slug, languages: z.array(languageCode).min(1).max(2) }),
  permission: 'signedIn',
  background: true,
  async run(input, context): Promise<NamedFile> {
    const record = requireGuide(context.store, input.slug);
    const { guideDocument } = await import('./print.ts');
    const asked = [...new Set(input.languages)].map((language) => ({ language, reading: readingOf(record, language) }));
    await fetchImages(
      context.desk,
      asked.flatMap(({ reading }) => imagesIn(reading.blocks)),
    );
    const document = guideDocument(asked, context);
    return { name: safeFileName(document.title || input.slug), bytes: await makePdf(document, context.languages) };
  },
});

const glossaryOperations = {
  terms: operation({ input: nothing, permission: 'edit', run: (_, { store }) => store.find(term, 'ORDER BY id') }),

  /** Adds a term, or changes the given languages of one. */
  saveTerm: operation({
    input: term.schema,
    permission: 'edit',
    run: ({ term: id, renderings }, { write, store }) =>
      write((tx) => tx.put(term, { term: id, renderings: { ...store.get(term, id)?.renderings, ...renderings } })),
  }),

  removeTerm: operation({
    input: byId,
    permission: 'edit',
    run: ({ id }, { write }) => write((tx) => tx.remove(term, id)),
  }),
};

export const guides = area({
  name: 'guides',
  server: searchOnServer({
    table: 'guide',
    text: 'changgu.every_language(body)',
    english: "body ->> 'en'",
    desks: 'all',
  }),
  kinds: [guide, draft, revision, term],
  operations: {
    ...libraryOperations,
    ...editingOperations,
    ...exchangeOperations,
    ...glossaryOperations,
    coverage,
    print,
  },

  async sample(context) {
    const { importGuides } = await import('./guide-files.ts');
    const read = (name: string) => readFileSync(resourcePath('samples', name));
    // The second file changes two sources, so that their translations are outdated.
    for (const name of ['guides.jsonl', 'guide-revisions.jsonl']) {
      await importGuides({ name, bytes: read(name) }, {}, context);
    }
    await context.write((tx) => {
      for (const each of JSON.parse(read('glossary.json').toString())) tx.put(term, each);
      tx.patch(guide, 'health-insurance', { reviewBy: addDays(context.today, -3) });
      tx.patch(guide, 'residence-card', { reviewBy: addDays(context.today, 90) });
    });
  },
});
