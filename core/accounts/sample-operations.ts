// From the sample desk to a real one. It is the same desk, so whatever the person made is simply still there.
import { z } from 'zod';
import { samplesRevision, unguardedKey } from '../desk.ts';
import { valueOf } from '../failure.ts';
import { nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { columnOf, type Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { personName, secret } from './credentials.ts';
import { prepareOwner } from './owner.ts';
import { belongingsOf } from './privacy/people.ts';
import { admit } from './sign-in.ts';

/** The samples of a kind that nobody has changed, nor written anything of their own about. */
function untouchedSamples(store: Store, kind: Kind): string[] {
  const revision = store.setting(samplesRevision);
  const unused = belongingsOf(store, kind.name).map(
    ({ of: { name }, field }) =>
      `AND NOT EXISTS (SELECT 1 FROM "${name}" AS about
         WHERE about."${columnOf(field)}" = own.id AND (NOT about.sample OR about.revision > :revision))`,
  );
  const untouched = `SELECT id FROM "${kind.name}" AS own WHERE sample AND revision <= :revision ${unused.join(' ')}`;
  return store.values(untouched, { revision });
}

export const sampleOperations = {
  /** Puts the sample desk under an owner. */
  claimSample: operation({
    input: z.object({ name: personName, password: secret, keepSamples: z.boolean().default(false) }),
    permission: 'own',
    async run({ name, password, keepSamples }, { host, desk, store, person, write }) {
      const { id, recoveryKey, install } = await prepareOwner(name, password);
      if (!store.setting(unguardedKey)) throw new Refusal('common.deskExists', { path: host.folder });
      if (!keepSamples) valueOf(await host.call('accounts.removeSamples', undefined, { person }));
      await write((tx) => {
        install(tx);
        tx.set(unguardedKey, undefined);
        // The guest's language and drafts become the owner's. A sealed value is bound to its name.
        for (const old of store.values<string>(
          `SELECT name FROM setting WHERE name GLOB '*:' || ? || '*'`,
          person.id,
        )) {
          const sealed = store.value('SELECT typeof(value) FROM setting WHERE name = ?', old) === 'blob';
          const was = { name: old, initial: undefined as unknown, sealed };
          tx.set({ ...was, name: old.replace(`:${person.id}`, `:${id}`) }, store.setting(was));
          tx.set(was, undefined);
        }
      });
      // The key lay in the open until now, and must not linger in a freed page or in the log.
      store.db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
      admit(desk, id);
      return { recoveryKey };
    },
  }),

  hasSamples: operation({
    input: nothing,
    permission: 'own',
    background: true,
    run: (_, { store }) =>
      store.setting(samplesRevision) > 0 &&
      store.kinds.values().some((kind) => untouchedSamples(store, kind).length > 0),
  }),

  removeSamples: operation({
    input: nothing,
    permission: 'own',
    background: true,
    run: (_, { store, write }) =>
      write((tx) => {
        for (const kind of [...store.kinds.values()].toReversed()) {
          for (const id of untouchedSamples(store, kind)) tx.remove(kind, id);
        }
      }),
  }),
};
