import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { isBusy } from './store.ts';

export interface Lease {
  release(): void;
}

/**
 * The sole right to do something in a data folder, or undefined while another holds it.
 * It is a file lock, so it ends with the process that took it, however that ends.
 */
export function takeLease(folder: string, name: string): Lease | undefined {
  const lock = new Sqlite(join(folder, `${name}.lease`), { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { release: () => void lock.close() };
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}
