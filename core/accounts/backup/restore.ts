import { randomUUID } from 'node:crypto';
import { createWriteStream, renameSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Desk, deskFileIn } from '../../desk.ts';
import type { Host } from '../../host.ts';
import { Refusal } from '../../refusal.ts';
import { recordDeed } from '../audit.ts';
import { checkPassword, secret } from '../credentials.ts';
import { unwrap, type Wrapper, wrapperOf } from '../keys.ts';
import { erasure } from '../kinds.ts';
import { admit, personToRecover, proveRecoveryKey, setPassword } from '../sign-in.ts';
import { loginsNamed } from '../staff.ts';
import { type Backup, readBackup, unpackBackup } from './file.ts';
import { UNFINISHED } from './make.ts';
import { ledgerOf, spreadMarkers } from './markers.ts';
import { setAside } from './set-aside.ts';

/** With a recovery key, `password` is the new password of the person named, or of the owner. */
export const proof = z.object({
  name: z.string().max(200).optional(),
  password: secret.default(''),
  recoveryKey: secret.optional(),
});
type Proof = z.output<typeof proof>;

interface Opening {
  key?: Uint8Array;
  person?: string;
  newPassword?: Wrapper;
}

async function openKeyring({ keyring }: Backup, { name, password, recoveryKey }: Proof): Promise<Opening> {
  if (!keyring.recovery) return {};
  if (recoveryKey !== undefined) {
    checkPassword(password);
    return { key: await proveRecoveryKey(keyring, recoveryKey), newPassword: await wrapperOf(password) };
  }
  for (const login of loginsNamed(keyring, name)) {
    const key = await unwrap(login.key, password);
    if (key) return { key, person: login.id };
  }
  throw new Refusal('accounts.wrongBackupPassword');
}

/** Brings the unpacked database up to date, and erases again those who were erased since. Gives who restored it. */
async function prepare(host: Host, draft: string, backup: Backup, opening: Opening, name?: string) {
  const markers = [...backup.markers, ...(await ledgerOf(host.folder))];
  const { store } = await Desk.open(host, draft);
  try {
    store.codec.key ??= opening.key;
    const { newPassword } = opening;
    const person = newPassword ? personToRecover(store, name) : opening.person;
    await store.write(
      (tx) => {
        for (const marker of markers) tx.put(erasure, marker);
        if (person && newPassword) setPassword(tx, person, newPassword);
        recordDeed(tx, 'restore');
      },
      { person },
    );
    return person;
  } finally {
    store.db.close();
  }
}

/** Makes a backup the folder's desk. Until its last step nothing has changed, and the desk that was there is kept. */
export async function restore(host: Host, path: string, given: Proof) {
  const backup = await readBackup(path);
  const opening = await openKeyring(backup, given);
  await mkdir(host.folder, { recursive: true, mode: 0o700 });
  const draft = join(host.folder, randomUUID() + UNFINISHED);
  try {
    await unpackBackup(backup, opening.key, createWriteStream(draft, { flush: true }));
    const present = host.desk;
    if (present?.person) await spreadMarkers(present.store).catch((error: unknown) => host.report(error));
    const person = await prepare(host, draft, backup, opening, given.name);

    const aside = await host.replaceDesk(() => {
      const place = setAside(host.folder, host.clock());
      renameSync(draft, deskFileIn(host.folder));
      return place;
    });
    if (person) admit(await host.requireDesk(), person, opening.key);
    return { madeAt: backup.madeAt, setAside: aside };
  } finally {
    await rm(draft, { force: true });
  }
}
