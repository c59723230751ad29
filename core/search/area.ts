import { z } from 'zod';
import { area } from '../area.ts';
import { HOUR } from '../calendar.ts';
import { perDesk } from '../desk.ts';
import { THE_APP } from '../host.ts';
import { languageCode } from '../language/language.ts';
import { type Context, nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { indexed } from '../sync/indexing.ts';
import { alias, aliasGroups, aliasNames } from './lexicon.ts';
import { dismissMiss, miss, missedQueries, noteMiss } from './misses.ts';
import { SearchIndex } from './search-index.ts';
import { SEARCH_ON_SERVER } from './server-schema.ts';
import { PAGE } from './tiers.ts';

const MOST_MISSES = 100;

const indexesOf = perDesk(({ store }) =>
  [...store.kinds.values()].flatMap(({ derived }) => derived).filter((each) => each instanceof SearchIndex),
);

function indexNamed(name: string, { desk, may }: Context) {
  const index = indexesOf(desk).find(({ description }) => description.name === name);
  if (!index) throw new Refusal('common.notFound');
  if (!may(index.description.permission)) throw new Refusal('common.notAllowed');
  return index;
}

export const search = area({
  name: 'search',
  kinds: [alias, miss],
  start: (desk) => desk.every(HOUR, () => desk.host.call('search.compact', undefined, { person: THE_APP })),
  server: SEARCH_ON_SERVER,
  operations: {
    find: operation({
      input: z.object({
        index: z.string(),
        query: z.string(),
        language: languageCode,
        limit: z.int().min(1).max(1000).default(PAGE),
      }),
      permission: 'signedIn',
      run: ({ index, query, ...options }, context) =>
        indexNamed(index, context).searchWidely(context.desk, query, options),
    }),

    compact: operation({
      input: nothing,
      permission: 'own',
      async run(_, { desk, store }) {
        for (const index of indexesOf(desk)) await index.compact(store);
      },
    }),

    aliases: operation({ input: nothing, permission: 'edit', run: (_, { store }) => aliasGroups(store) }),
    /** Saving no names removes the group. */
    saveAlias: operation({
      input: z.object({ id: z.string().optional(), names: aliasNames }),
      permission: 'edit',
      run({ id, names }, { write }) {
        const distinct = [...new Set(names.map((name) => name.normalize()))];
        if (distinct.length === 1) throw new Refusal('search.oneName');
        return write((tx) => tx.put(alias, { id, names: distinct }));
      },
    }),

    noteMiss: operation({
      input: z.object({ query: z.string(), language: languageCode }),
      permission: 'signedIn',
      run: ({ query, language }, { write, today }) => write((tx) => noteMiss(tx, query, language, today)),
    }),
    /** A query leaves the list by itself once a new guide or alias answers it. */
    misses: operation({
      input: z.object({ index: z.string() }),
      permission: 'edit',
      async run({ index }, context) {
        const searched = indexNamed(index, context);
        await indexed(context.desk, index);
        return missedQueries(context.store, MOST_MISSES).filter(
          ({ query, language }) =>
            searched.search(context.desk, query, { language, limit: 1, matchesOnly: true }).matches.length === 0,
        );
      },
    }),
    dismissMiss: operation({
      input: z.object({ query: z.string() }),
      permission: 'edit',
      run: ({ query }, { write }) => write((tx) => dismissMiss(tx, query)),
    }),
  },
});
