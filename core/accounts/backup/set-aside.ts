import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DAY } from '../../calendar.ts';
import { deskFileIn } from '../../desk.ts';
import { failureOf } from '../../failure.ts';
import type { Host } from '../../host.ts';
import { Refusal } from '../../refusal.ts';
import { isBusy } from '../../store/store.ts';
import { stampOf } from './shelf.ts';

/** Long enough to salvage from. It cannot stay for good, since erasures do not reach it. */
const KEPT_FOR = 90 * DAY;

const setAsideIn = (dataFolder: string) => join(dataFolder, 'set-aside');

const isDamage = (error: unknown) => failureOf(error)?.code === 'common.damaged';

export async function isDamaged(host: Host): Promise<boolean> {
  try {
    const desk = await host.open();
    return desk !== undefined && desk.store.db.pragma('quick_check', { simple: true }) !== 'ok';
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  }
}

/** Every connection to a database in WAL mode holds a shared lock, even while it is idle. */
export function refuseWhileOpen(dataFolder: string): void {
  if (!existsSync(deskFileIn(dataFolder))) return;
  const db = new Sqlite(deskFileIn(dataFolder), { timeout: 500 });
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  } catch (error) {
    if (isBusy(error)) throw new Refusal('accounts.deskOpen');
    if (!isDamage(error)) throw error;
  } finally {
    db.close();
  }
}

/** Moves the folder's database to a folder of its own, and says where. Nothing is deleted. */
export function setAside(dataFolder: string, now: number): string | null {
  refuseWhileOpen(dataFolder);
  const files = ['', '-wal', '-shm'].map((suffix) => deskFileIn(dataFolder) + suffix).filter(existsSync);
  if (files.length === 0) return null;
  const parent = setAsideIn(dataFolder);
  mkdirSync(parent, { recursive: true });
  const aside = mkdtempSync(join(parent, `${stampOf(now)}-`));
  for (const file of files) renameSync(file, join(aside, basename(file)));
  return aside;
}

export function expireSetAside(dataFolder: string, now: number): void {
  const parent = setAsideIn(dataFolder);
  for (const name of existsSync(parent) ? readdirSync(parent) : []) {
    if (/^\d{4}-/.test(name) && name < stampOf(now - KEPT_FOR)) rmSync(join(parent, name), { recursive: true });
  }
}
