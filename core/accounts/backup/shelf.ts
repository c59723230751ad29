// The backups that a desk makes by itself, and how long they stay.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY, dayInSeoul, instantInSeoul, timeInSeoul } from '../../calendar.ts';
import { deskId } from '../../desk.ts';
import { setting } from '../../store/setting.ts';
import type { Store } from '../../store/store.ts';
import { BACKUP_EXTENSION } from './file.ts';
import { makeBackup, UNFINISHED } from './make.ts';

const DAILY_FOR = 7 * DAY;
const WEEKLY_FOR = 35 * DAY;
/** These stay whatever their date, so that neither a long holiday nor a wrong clock empties the shelf. */
const ALWAYS_KEPT = 3;

export const shelfIn = (dataFolder: string) => join(dataFolder, 'backups');

/** On another disk, a USB stick or a cloud drive: what is left when the computer dies. */
export const secondFolder = setting<string | null>('backup.secondFolder', null, { sealed: true });

export type Occasion = 'daily' | 'update';

export interface Shelved {
  path: string;
  madeAt: number;
  occasion: Occasion;
  /** The start of its desk's id: several desks may share a second folder. */
  desk: string;
}

const NAME = new RegExp(String.raw`^(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)-(daily|update)-(\w{8})\.${BACKUP_EXTENSION}$`);

export const stampOf = (instant: number) => `${dayInSeoul(instant)}-${timeInSeoul(instant).replace(':', '')}`;

const tagOf = (store: Store) => store.setting(deskId).slice(0, 8);

/** Newest first. */
export async function shelved(folder: string): Promise<Shelved[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names
    .flatMap((name) => {
      const [, date, hour, minute, occasion, desk = ''] = NAME.exec(name) ?? [];
      if (!date) return [];
      const madeAt = instantInSeoul(date, `${hour}:${minute}`);
      return [{ path: join(folder, name), madeAt, occasion: occasion as Occasion, desk }];
    })
    .sort((a, b) => b.madeAt - a.madeAt);
}

export async function ownShelved(store: Store, folder: string): Promise<Shelved[]> {
  return (await shelved(folder)).filter(({ desk }) => desk === tagOf(store));
}

/** Of backups listed newest first: all stay for a week, and the first of each week for five. */
export function expired<Each extends { madeAt: number }>(backups: readonly Each[], now: number): Each[] {
  const weekOf = (backup?: Each) => backup && Math.floor(backup.madeAt / (7 * DAY));
  return backups.filter((backup, place) => {
    // One from the future was made under a wrong clock, and must expire too.
    const age = Math.abs(now - backup.madeAt);
    if (place < ALWAYS_KEPT || age <= DAILY_FOR) return false;
    return age > WEEKLY_FOR || weekOf(backup) === weekOf(backups[place + 1]);
  });
}

/** What a backup that was killed left behind. */
async function removeUnfinished(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (name.endsWith(UNFINISHED) && (await stat(path)).mtimeMs < Date.now() - DAY) await rm(path);
  }
}

/** Makes a backup in `folder`, and only then removes those that have expired there. */
export async function shelve(store: Store, folder: string, occasion: Occasion): Promise<void> {
  const now = store.clock();
  // A second folder that is missing is a disk that is not plugged in: do not make one in its place.
  if (folder === shelfIn(store.folder)) await mkdir(folder, { recursive: true });
  for (const each of [store.folder, folder]) await removeUnfinished(each);
  await makeBackup(store, join(folder, `${stampOf(now)}-${occasion}-${tagOf(store)}.${BACKUP_EXTENSION}`));
  for (const { path } of expired(await ownShelved(store, folder), now)) await rm(path);
}
