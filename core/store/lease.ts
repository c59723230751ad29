import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { isBusy } from './store.ts';

/** The sole right to do something in a data folder. It is a file lock, so it ends with its process, however that ends. */
export class Lease {
  readonly #lock: Database;

  constructor(folder: string, name: string) {
    this.#lock = new Sqlite(join(folder, `${name}.lease`), { timeout: 0 });
  }

  /** False while another holds it. */
  take(): boolean {
    try {
      this.#lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    }
  }

  release(): void {
    this.#lock.exec('ROLLBACK');
  }

  /** It also releases. */
  close(): void {
    this.#lock.close();
  }
}
