import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { AREAS, type CoreOperations } from '#core/areas.ts';
import { valueOf } from '#core/failure.ts';
import { Host } from '#core/host.ts';
import { LARGEST_FILE, refuseLargeFile } from '#core/limits.ts';
import type { Caller, NamedFile, Progress } from '#core/operation.ts';
import { Refusal } from '#core/refusal.ts';
import { defaultDataFolder } from '../data-folder.ts';
import { signIn } from './sign-in.ts';
import { tabulate } from './tabulate.ts';

export interface GlobalOptions {
  dataDir?: string;
  json?: boolean;
}

/** What a command has to work with: the operations, the caller's files and their screen. */
export class Terminal {
  readonly #options: () => GlobalOptions;
  #host?: Host;

  constructor(options: () => GlobalOptions) {
    this.#options = options;
  }

  get host(): Host {
    const { dataDir } = this.#options();
    this.#host ??= new Host({ folder: dataDir ? this.path(dataDir) : defaultDataFolder(), areas: AREAS }).on(
      'fault',
      (error) => console.error(error),
    );
    return this.#host;
  }

  get json(): boolean {
    return this.#options().json ?? false;
  }

  /** Calls an operation, signing in first if it needs a person. */
  readonly call = (async (name: string, input: unknown) => {
    const { host } = this;
    if (host.operations.get(name)?.permission !== 'anyone' && !(await host.requireDesk()).person) await signIn(this);
    const outcome = await host.call(name, input, { progress: this.#progress });
    this.#showStatus('');
    return valueOf(outcome);
  }) as Caller<CoreOperations>;

  path(given: string): string {
    return resolve(given);
  }

  read(given: string): NamedFile {
    const path = this.path(given);
    const found = statSync(path);
    if (found.isDirectory()) throw new Refusal('common.noSuchFile', { path });
    if (found.size > LARGEST_FILE) refuseLargeFile(basename(path));
    return { name: basename(path), bytes: readFileSync(path) };
  }

  write(given: string, content: Uint8Array | string): void {
    writeFileSync(this.path(given), content);
  }

  /** Prints `value` as JSON where that was asked for; else `forPeople`, which is a text or the rows of a table. */
  print(value: unknown, forPeople: string | readonly object[] = Array.isArray(value) ? value : [value]): void {
    if (this.json) console.log(JSON.stringify(value));
    else if (typeof forPeople === 'string') console.log(forPeople);
    else if (forPeople.length > 0) console.log(tabulate(forPeople));
  }

  #shown = '';

  readonly #progress: Progress = (done, total) => this.#showStatus(`${Math.floor((100 * done) / (total || 1))}%`);

  #showStatus(status: string): void {
    if (status === this.#shown || this.json || !process.stderr.isTTY) return;
    this.#shown = status;
    process.stderr.write(`\r${status.padEnd(4)}\r`);
  }

  async close(): Promise<void> {
    await this.#host?.close();
  }
}
