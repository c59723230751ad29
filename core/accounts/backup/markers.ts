// A backup made before an erasure still holds the person. So each marker is added to every backup that the desk can
// reach, and to a ledger that outlives the desk's database. A restore applies both before the desk opens.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deskId } from '../../desk.ts';
import { failureOf } from '../../failure.ts';
import { setting } from '../../store/setting.ts';
import type { Store } from '../../store/store.ts';
import { type Erasure, erasure } from '../kinds.ts';
import { appendMarkers, markersIn, readBackup } from './file.ts';
import { ownShelved, secondFolder, shelfIn } from './shelf.ts';

/** Where people have saved backups by hand. */
export const savedBackups = setting<{ path: string; madeAt: number }[]>('backup.saved', [], { sealed: true });

const ledgerIn = (dataFolder: string) => join(dataFolder, 'erased.jsonl');

export async function ledgerOf(dataFolder: string): Promise<Erasure[]> {
  const path = ledgerIn(dataFolder);
  return existsSync(path) ? markersIn((await readFile(path, 'utf8')).split('\n')) : [];
}

/** What is unplugged, moved or read-only now is tried again the next time. */
function skipUnreachable(error: unknown): never[] {
  if (!failureOf(error)) throw error;
  return [];
}

export async function spreadMarkers(store: Store): Promise<void> {
  const markers = store.all(erasure);
  if (markers.length === 0) return;
  await appendMarkers(ledgerIn(store.folder), await ledgerOf(store.folder), markers);

  const folders = [shelfIn(store.folder), store.setting(secondFolder) ?? []].flat();
  const shelves = await Promise.all(folders.map((folder) => ownShelved(store, folder).catch(skipUnreachable)));
  for (const { path } of [...shelves.flat(), ...store.setting(savedBackups)]) {
    await readBackup(path)
      .then(async ({ keyring, markers: present }) => {
        if (keyring.desk === store.setting(deskId)) await appendMarkers(path, present, markers);
      })
      .catch(skipUnreachable);
  }
  await store.forgetOldPages();
}
