import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { dayInSeoul } from '../../calendar.ts';
import { deskFileIn, unguardedKey } from '../../desk.ts';
import { failureOf } from '../../failure.ts';
import { nothing, operation, standalone } from '../../operation.ts';
import { type Failure, Refusal } from '../../refusal.ts';
import { setting } from '../../store/setting.ts';
import { recordDeed } from '../audit.ts';
import { readBackup } from './file.ts';
import { makeBackup } from './make.ts';
import { savedBackups, spreadMarkers } from './markers.ts';
import { proof, restore } from './restore.ts';
import { isDamaged, refuseWhileOpen, setAside } from './set-aside.ts';
import { ownShelved, secondFolder, shelfIn, shelve, shelved } from './shelf.ts';

const MOST_REMEMBERED = 500;

/** Why the last daily backup could not be made. */
const lastFailure = setting<Failure | null>('backup.failure', null, { sealed: true });

const byPath = z.object({ path: z.string().min(1) });

/** A file that a person chose, or one of the folder's own backups by when it was made. */
const source = z.object({ path: z.string().min(1).optional(), shelved: z.number().optional() });

/** Even reading the desk's own file from outside SQLite would drop this process's locks on it. */
function outsideDesk(dataFolder: string, given: string): string {
  const path = resolve(given);
  if (/^(-wal|-shm)?$/.test(path.replace(resolve(deskFileIn(dataFolder)), '')))
    throw new Refusal('accounts.notABackup');
  return path;
}

async function pathOf(dataFolder: string, { path, shelved: madeAt }: z.output<typeof source>): Promise<string> {
  const found = path ?? (await shelved(shelfIn(dataFolder))).find((each) => each.madeAt === madeAt)?.path;
  if (!found) throw new Refusal('common.noSuchFile', { path: shelfIn(dataFolder) });
  return outsideDesk(dataFolder, found);
}

export const backupOperations = {
  backUp: operation({
    input: byPath,
    permission: 'own',
    background: true,
    paths: ['path'],
    async run({ path: given }, { store, write, progress, now }) {
      const path = outsideDesk(store.folder, given);
      const { bytes } = await makeBackup(store, path, progress);
      await write((tx) => {
        const others = store.setting(savedBackups).filter((each) => each.path !== path);
        tx.set(savedBackups, [{ path, madeAt: now }, ...others].slice(0, MOST_REMEMBERED));
        recordDeed(tx, 'backup');
      });
      return { path, bytes };
    },
  }),

  /** Makes today's backup in each folder that has none yet. */
  backUpDaily: operation({
    input: nothing,
    permission: 'own',
    background: true,
    async run(_, { host, store, write, today }) {
      // A backup of the sample desk would keep its key in the open after the desk has got an owner.
      if (store.setting(unguardedKey)) return;
      let failure: Failure | null = null;
      for (const folder of [shelfIn(store.folder), store.setting(secondFolder) ?? []].flat()) {
        try {
          const made = await ownShelved(store, folder);
          if (!made.some(({ madeAt }) => dayInSeoul(madeAt) === today)) await shelve(store, folder, 'daily');
        } catch (error) {
          failure ??= failureOf(error) ?? host.report(error);
        }
      }
      if (failure ?? store.setting(lastFailure)) await write((tx) => tx.set(lastFailure, failure));
    },
  }),

  markBackups: operation({
    input: nothing,
    permission: 'own',
    background: true,
    run: (_, { store }) => spreadMarkers(store),
  }),

  backupState: operation({
    input: nothing,
    permission: 'own',
    async run(_, { store }) {
      store.topics.read('backups');
      const folder = store.setting(secondFolder);
      const [copied] = folder ? await ownShelved(store, folder).catch(() => []) : [];
      return {
        secondFolder: folder,
        copiedAt: copied?.madeAt ?? null,
        saved: store.setting(savedBackups)[0] ?? null,
        failure: store.setting(lastFailure),
      };
    },
  }),

  setSecondFolder: operation({
    input: byPath.partial(),
    permission: 'own',
    paths: ['path'],
    run: ({ path }, { write }) => write((tx) => tx.set(secondFolder, path && resolve(path))),
  }),

  /** The backups in the data folder. They can be listed when the desk cannot be opened. */
  shelf: standalone({
    input: nothing,
    async run(_, { host }) {
      host.desk?.store.topics.read('backups');
      return (await shelved(shelfIn(host.folder))).map(({ madeAt, occasion }) => ({ madeAt, occasion }));
    },
  }),

  inspectBackup: standalone({
    input: source,
    paths: ['path'],
    async run(input, { host }) {
      const { madeAt, keyring } = await readBackup(await pathOf(host.folder, input));
      return { madeAt, needsPassword: keyring.recovery !== null };
    },
  }),

  /** Fills a folder that has no desk, or a damaged one. */
  restore: standalone({
    input: source.extend(proof.shape),
    paths: ['path'],
    async run(input, { host }) {
      if (!host.desk) refuseWhileOpen(host.folder);
      if (existsSync(deskFileIn(host.folder)) && !(await isDamaged(host))) {
        throw new Refusal('accounts.folderHasDesk', { path: host.folder });
      }
      return restore(host, await pathOf(host.folder, input), input);
    },
  }),

  /** Clears the way for a new desk, where a damaged one has no backup or will be filled from the server. */
  setAside: standalone({
    input: nothing,
    async run(_, { host, now }) {
      if (!(await isDamaged(host))) throw new Refusal('common.notAllowed');
      return host.replaceDesk(() => setAside(host.folder, now));
    },
  }),

  /** Puts a backup in the place of a working desk. */
  restoreOver: operation({
    input: source.extend(proof.shape),
    permission: 'own',
    paths: ['path'],
    run: async (input, { host }) => restore(host, await pathOf(host.folder, input), input),
  }),
};
