import { randomUUID } from 'node:crypto';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import Sqlite from 'better-sqlite3';
import { unguardedKey } from '../../desk.ts';
import type { Progress } from '../../operation.ts';
import { Refusal } from '../../refusal.ts';
import type { Store } from '../../store/store.ts';
import { type Keyring, keyringOf } from '../staff.ts';
import { packBackup, readBackup, unpackBackup } from './file.ts';

export const UNFINISHED = '.unfinished';

/** The password of someone who was disabled opens no backup made since. */
function keyringAtWork(store: Store): Keyring {
  const keyring = keyringOf(store);
  const shutOut = store.values<string>(`SELECT id FROM account WHERE data ->> 'disabled' OR data ->> 'barred'`);
  return { ...keyring, logins: keyring.logins.filter(({ id }) => !shutOut.includes(id)) };
}

function checkDatabase(path: string): void {
  const db = new Sqlite(path, { readonly: true });
  try {
    if (db.pragma('quick_check', { simple: true }) !== 'ok') throw new Refusal('common.damaged');
  } finally {
    db.close();
  }
}

/**
 * Backs up the desk as it is at one instant, pending work included, while others go on writing. The file appears at
 * `path` only once it has been read back whole, so a failure never costs the backup that was there.
 */
export async function makeBackup(
  store: Store,
  path: string,
  progress: Progress = () => {},
): Promise<{ bytes: number }> {
  const snapshot = join(store.folder, randomUUID() + UNFINISHED);
  const draft = `${path}.${process.pid}${UNFINISHED}`;
  const key = store.setting(unguardedKey) ? undefined : store.codec.key;
  try {
    progress(0, 4);
    store.db.prepare('VACUUM INTO ?').run(snapshot);
    progress(1, 4);
    checkDatabase(snapshot);
    progress(2, 4);
    await packBackup(snapshot, draft, store.clock(), keyringAtWork(store), key);
    progress(3, 4);
    await unpackBackup(await readBackup(draft), key, new Writable({ write: (_chunk, _encoding, done) => done() }));
    await rename(draft, path);
    return { bytes: (await stat(path)).size };
  } catch (error) {
    // A person knows the file by the name that they chose.
    if ((error as NodeJS.ErrnoException).path === draft) Object.assign(error as Error, { path });
    throw error;
  } finally {
    await Promise.allSettled([rm(snapshot), rm(draft)]);
  }
}
