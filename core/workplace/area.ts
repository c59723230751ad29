// What the window's frame needs of a desk: who is there, their language, their unsaved typing, and its health.
import { z } from 'zod';
import { area } from '../area.ts';
import { samplesRevision, unguardedKey } from '../desk.ts';
import { failureOf, valueOf } from '../failure.ts';
import { languageCode, LAST_RESORT } from '../language/language.ts';
import { type Context, nothing, operation, standalone } from '../operation.ts';
import { permissionsOf, type Person } from '../permissions.ts';
import { maskRegistrationNumbers } from '../store/registration-number.ts';
import { setting } from '../store/setting.ts';
import { doctor } from './doctor.ts';
import { draftOf } from './drafts.ts';

const LARGEST_DRAFT = 2_000_000;

const languageOf = (person: Person) => setting<string | null>(`language:${person.id}`, null);

const session = standalone({
  input: nothing,
  async run(_, { host }) {
    const problem = await host.open().then(
      () => null,
      (error: unknown) => failureOf(error) ?? host.report(error),
    );
    const { desk } = host;
    const person = desk?.person;
    const chosen = person && desk.store.setting(languageOf(person));
    return {
      hasDesk: desk !== undefined,
      /** Why the folder's desk could not be opened. */
      problem,
      isSample: desk ? desk.store.setting(unguardedKey) !== null : false,
      person: person ?? null,
      permissions: desk?.permissions() ?? permissionsOf(undefined, []),
      // The pack of the language that they chose may have been removed since.
      language: chosen ? (host.languages.find(chosen)?.code ?? LAST_RESORT) : null,
    };
  },
});

export const workplace = area({
  name: 'desk',
  operations: {
    session,
    doctor,

    createSample: standalone({
      input: nothing,
      async run(_, { host, progress }) {
        await host.create();
        valueOf(await host.call('desk.addSamples', undefined, { progress }));
      },
    }),

    addSamples: operation({
      input: nothing,
      permission: 'own',
      background: true,
      async run(_, context) {
        const { host, store, person, progress } = context;
        const write: Context['write'] = (work) => store.write(work, { person: person.id, sample: true });
        for (const [done, each] of host.areas.entries()) {
          progress(done, host.areas.length);
          await each.sample?.({ ...context, write, progress() {} });
        }
        await write((tx) => tx.set(samplesRevision, store.topics.latest()));
      },
    }),

    setLanguage: operation({
      input: z.object({ language: languageCode }),
      permission: 'signedIn',
      run: ({ language }, { write, person }) => write((tx) => tx.set(languageOf(person), language)),
    }),

    draft: operation({
      input: z.object({ name: z.string() }),
      permission: 'signedIn',
      run: ({ name }, { store, person }) => store.setting(draftOf(person, name))?.json ?? null,
    }),

    saveDraft: operation({
      input: z.object({ name: z.string(), json: z.string().max(LARGEST_DRAFT).optional() }),
      permission: 'signedIn',
      run: ({ name, json }, { write, person }) =>
        write((tx) =>
          tx.set(draftOf(person, name), json ? { json: maskRegistrationNumbers(json), savedAt: tx.now } : undefined),
        ),
    }),
  },
});
