import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { area } from '../area.ts';
import { languageCode } from '../language/language.ts';
import { file, operation } from '../operation.ts';
import { resourcePath } from '../resources.ts';
import { searchOnServer } from '../search/server-schema.ts';
import { draft, guide, revision, term } from './kinds.ts';
import { libraryOperations } from './library.ts';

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
    import: operation({
      input: z.object({ file, encoding: z.string().optional(), language: languageCode.optional() }),
      permission: 'edit',
      background: true,
      run: async (input, context) => (await import('./guide-files.ts')).importGuides(input.file, input, context),
    }),
  },
  async sample(context) {
    const { importGuides } = await import('./guide-files.ts');
    // The second file changes two sources, so that their translations are outdated.
    for (const name of ['guides.jsonl', 'guide-revisions.jsonl']) {
      await importGuides({ name, bytes: readFileSync(resourcePath('samples', name)) }, {}, context);
    }
  },
});
