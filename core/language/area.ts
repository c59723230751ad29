import { z } from 'zod';
import { area } from '../area.ts';
import { type Context, nothing, operation } from '../operation.ts';
import { languageCode } from './language.ts';
import { installPack, listPacks, offeredPackFolder, removePack } from './packs.ts';

const byCode = z.object({ code: languageCode });

/** Makes a change to the packs, and tells open windows of it. */
async function changing<Result>({ languages, store }: Context, change: Promise<Result>): Promise<Result> {
  const result = await change;
  languages.forget();
  store.topics.announce('languages', 'session');
  return result;
}

export const languagePacks = area({
  name: 'packs',
  operations: {
    list: operation({
      input: nothing,
      permission: 'own',
      run(_, { host, store }) {
        store.topics.read('languages');
        return listPacks(host.folder);
      },
    }),
    install: operation({
      input: byCode,
      permission: 'own',
      run: ({ code }, context) => changing(context, installPack(context.host.folder, offeredPackFolder(code))),
    }),
    installFolder: operation({
      input: z.object({ folder: z.string() }),
      permission: 'own',
      paths: ['folder'],
      run: ({ folder }, context) => changing(context, installPack(context.host.folder, folder)),
    }),
    remove: operation({
      input: byCode,
      permission: 'own',
      run: ({ code }, context) => changing(context, removePack(context.host.folder, code)),
    }),
  },
});
