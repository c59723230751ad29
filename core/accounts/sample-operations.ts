// From the sample desk to a real one. It is the same desk, so whatever the person made is simply still there.
import { z } from 'zod';
import { samplesRevision, unguardedKey } from '../desk.ts';
import { valueOf } from '../failure.ts';
import { nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { KEY_SEPARATOR, type Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { personName, secret } from './credentials.ts';
import { prepareOwner } from './owner.ts';
import { admit } from './sign-in.ts';

/**
 * The samples that can go. One that was changed stays, and so does one that a record which stays refers to: the student
 * of a note, the item of a reservation.
 */
function spareAmong(store: Store, kinds: Kind[]): { kind: Kind; id: string }[] {
  const revision = store.setting(samplesRevision);
  const untouched = kinds.flatMap((kind) =>
    store
      .values<string>(`SELECT id FROM "${kind.name}" WHERE sample AND revision <= ?`, revision)
      .map((id) => ({ kind, id })),
  );
  if (untouched.length === 0) return [];

  // What lies deep in a frozen record, as the offer does in a quote, is a copy and needs nothing.
  const references = ({ name, merge }: Kind, condition: string, value: unknown) =>
    store.values<string>(
      `SELECT DISTINCT field.value FROM "${name}" AS record, ${merge === 'append' ? 'json_each' : 'json_tree'}(data) AS field
       WHERE field.type = 'text' AND (${condition})`,
      value,
    );
  const needed = new Set(kinds.flatMap((kind) => references(kind, 'NOT sample OR revision > ?', revision)));
  const byId = Map.groupBy(untouched, ({ id }) => id);
  // A set is walked to its end even as it grows.
  for (const id of needed) {
    for (const { kind } of byId.get(id) ?? [])
      for (const next of references(kind, 'record.id = ?', id)) needed.add(next);
  }
  // The pages of a price sheet stay with it: their key starts with its id.
  return untouched.filter(({ id }) => !needed.has(id) && !needed.has(id.split(KEY_SEPARATOR)[0] as string));
}

/** Area by area, so that a word in a quote is not taken for the slug of a guide, which every desk holds. */
function spareSamples(store: Store) {
  const kinds = [...store.kinds.values()].filter(({ quiet }) => !quiet).toReversed();
  const areas = Map.groupBy(kinds, ({ area }) => (area === 'all' ? 'guides' : area));
  return [...areas.values()].flatMap((ofArea) => spareAmong(store, ofArea));
}

/** Rewrites the file, since SQLite leaves copies of a row behind when it moves one between pages. */
async function forgetOpenKey(store: Store): Promise<void> {
  await store.forgetOldPages();
  store.db.exec('VACUUM');
  await store.forgetOldPages();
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
      // The key lay in the open until now. Whatever becomes of that, the owner must be shown the recovery key.
      await forgetOpenKey(store).catch((error: unknown) => host.report(error));
      admit(desk, id);
      return { recoveryKey };
    },
  }),

  hasSamples: operation({
    input: nothing,
    permission: 'own',
    background: true,
    run: (_, { store }) => spareSamples(store).length > 0,
  }),

  removeSamples: operation({
    input: nothing,
    permission: 'own',
    background: true,
    run: (_, { store, write }) =>
      write((tx) => {
        for (const { kind, id } of spareSamples(store)) tx.remove(kind, id);
        // A sample student who was typed over is a real one, and would else never reach the server.
        for (const kind of store.kinds.values()) {
          if (kind.personal.length === 0) continue;
          for (const { id } of store.find(kind, 'WHERE sample')) tx.makeReal(kind, id);
        }
      }),
  }),
};
