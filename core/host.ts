import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { type Area, tableOf } from './area.ts';
import { type Clock, dayInSeoul } from './calendar.ts';
import { Desk, deskFileIn, deskId, unguardedKey } from './desk.ts';
import { failureOf, FAULT, type Outcome } from './failure.ts';
import { logFault } from './fault-log.ts';
import { asJob, unfinishedJobs } from './jobs.ts';
import { Languages } from './language/languages.ts';
import type { Context, Operation, Progress } from './operation.ts';
import type { Person } from './permissions.ts';
import { Refusal } from './refusal.ts';
import { newKey } from './store/seal.ts';
import type { Transaction } from './store/transaction.ts';

/** A background operation on its way to a worker thread, which opens the same folder for itself. */
export interface Errand {
  name: string;
  input: unknown;
  person?: Person;
  key?: Uint8Array;
}

export interface CallOptions {
  progress?: Progress;
  signal?: AbortSignal;
  /** Someone other than the person who is signed in, for work that the app does by itself. */
  person?: Person;
  /** The job that this call takes up again. */
  job?: string;
}

export interface HostOptions {
  folder: string;
  areas: readonly Area[];
  clock?: Clock;
  /** Runs an operation in a worker. Without it, background operations run where they are called. */
  offload?(errand: Errand, options: CallOptions): Promise<Outcome>;
}

/** Who runs an operation when no person asked for it. */
export const THE_APP: Person = { id: 'app', name: '', roles: ['owner'] };

/** How a call ends whose desk has closed under it. */
const CUT_OFF: Outcome = { failure: { code: 'common.cancelled', params: {} } };

/** A data folder, with or without a desk in it, and the one door through which every operation is called. */
export class Host extends EventEmitter<{ change: [topics: string[]]; fault: [error: unknown]; open: [desk: Desk] }> {
  readonly folder: string;
  readonly areas: readonly Area[];
  readonly clock: Clock;
  readonly languages: Languages;
  readonly operations: ReadonlyMap<string, Operation>;
  desk?: Desk;
  #opening?: Promise<Desk>;
  #replacing?: Promise<unknown>;
  readonly #offload: HostOptions['offload'];

  constructor({ folder, areas, clock = Date.now, offload }: HostOptions) {
    super();
    this.folder = folder;
    this.areas = areas;
    this.clock = clock;
    this.languages = new Languages(folder);
    this.operations = tableOf(areas);
    this.#offload = offload;
  }

  /** The folder's desk, opened on first use; undefined while there is none. */
  async open(): Promise<Desk | undefined> {
    if (this.#replacing) await this.#replacing;
    if (this.desk || !existsSync(deskFileIn(this.folder))) return this.desk;
    // SQLite would take an emptied file for a new database.
    if (statSync(deskFileIn(this.folder)).size === 0) throw new Refusal('common.damaged');
    this.#opening ??= Desk.open(this).finally(() => (this.#opening = undefined));
    const desk = await this.#opening;
    if (!this.desk) {
      this.desk = desk;
      desk.store.topics.on('change', (topics) => this.emit('change', topics));
      this.emit('open', desk);
      this.emit('change', ['session']);
    }
    return desk;
  }

  /**
   * Makes the folder's desk, which appears whole or not at all.
   * `guard` stores the new key wrapped for its owner; without it the desk opens for anyone.
   */
  async create(guard?: (tx: Transaction, key: Uint8Array) => void): Promise<Desk> {
    const file = deskFileIn(this.folder);
    if (existsSync(file)) throw new Refusal('common.deskExists', { path: this.folder });
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const draft = `${file}.new`;
    for (const suffix of ['', '-wal', '-shm']) rmSync(draft + suffix, { force: true });

    const key = newKey();
    const { store } = await Desk.open(this, draft);
    store.codec.key = key;
    await store
      .write((tx) => {
        tx.set(deskId, randomUUID());
        if (guard) guard(tx, key);
        else tx.set(unguardedKey, Buffer.from(key).toString('base64'));
      })
      .finally(() => store.db.close());
    renameSync(draft, file);

    const desk = await this.requireDesk();
    desk.store.codec.key = key;
    return desk;
  }

  /** Closes the desk, lets `swap` change its files, and opens what is there afterwards, even if `swap` failed. */
  async replaceDesk<Result>(swap: () => Result): Promise<Result> {
    const swapped = this.close().then(swap);
    this.#replacing = swapped.catch(() => {});
    try {
      return await swapped;
    } finally {
      this.#replacing = undefined;
      await this.open().catch(() => this.emit('change', ['session']));
    }
  }

  async requireDesk(): Promise<Desk> {
    const desk = await this.open();
    if (!desk) throw new Refusal('common.noDesk', { path: this.folder });
    return desk;
  }

  /** Calls an operation. It never rejects: a fault is logged, and told as `common.fault`. */
  async call(name: string, input?: unknown, options: CallOptions = {}): Promise<Outcome> {
    let { desk } = this;
    // Closing waits for the app's own work, which therefore must not wait for the desk that opens next.
    if (options.person && desk?.closing.aborted) return CUT_OFF;
    try {
      const operation = this.operations.get(name);
      if (!operation) throw new Error(`No operation is named ${name}`);
      if (operation.permission !== 'anyone') desk = await this.requireDesk();
      const person = options.person ?? desk?.person;
      if (operation.permission !== 'anyone' && !desk?.permissions(person).includes(operation.permission)) {
        throw new Refusal(person ? 'common.notAllowed' : 'common.signInFirst');
      }

      const run = async (): Promise<Outcome> => {
        if (operation.background && this.#offload) {
          const outcome = await this.#offload({ name, input, person, key: desk?.store.codec.key }, options);
          if (desk?.store.db.open) desk.store.topics.poll();
          return outcome;
        }
        // An answer given while no desk was open holds until one is.
        const reads = new Set<string>(desk ? [] : ['session']);
        const work = () => operation.run(operation.input.parse(input), this.context(person, options));
        const value = await (desk ? desk.store.topics.watching(reads, work) : work());
        return { value, reads: [...reads] };
      };
      if (!operation.resumable || !this.#offload || !desk || !person) return await run();
      return await asJob(desk, { operation: name, input, person }, run, options.job);
    } catch (error) {
      const failure = failureOf(error);
      return !failure && desk?.closing.aborted ? CUT_OFF : { failure: failure ?? this.report(error) };
    }
  }

  /** What an operation is given. Its desk and person are there whenever its permission needs them. */
  context(person: Person = THE_APP, { progress, signal }: CallOptions = {}): Context {
    const now = this.clock();
    const desk = this.desk as Desk;
    return {
      host: this,
      languages: this.languages,
      now,
      today: dayInSeoul(now),
      progress(done, total) {
        if (signal?.aborted) throw new Refusal('common.cancelled');
        progress?.(done, total);
      },
      desk,
      store: this.desk?.store as Desk['store'],
      person,
      may: (permission) => desk.permissions(person).includes(permission),
      write: (work) => desk.store.write(work, { person: person.id }),
    };
  }

  /** Keeps a desk going while the app is open: from its first sign-in, areas do their periodic work and jobs resume. */
  serve(follow: (work: (options: CallOptions) => Promise<Outcome>) => unknown = (work) => work({})): void {
    const started = new WeakSet<Desk>();
    const start = () => {
      const { desk } = this;
      if (!desk?.store.codec.key || started.has(desk)) return;
      started.add(desk);
      desk.every(250, () => desk.store.topics.poll());
      for (const each of this.areas) each.start?.(desk);
      for (const { id, operation, input, person } of unfinishedJobs(desk.store)) {
        follow((options) => this.call(operation, input, { ...options, person, job: id }));
      }
    };
    this.on('change', start);
    start();
  }

  /** Logs a fault in the program. */
  report(error: unknown) {
    this.emit('fault', error);
    // A log that cannot be written must not become a second fault.
    logFault(this.folder, error, this.clock()).catch(() => {});
    return FAULT;
  }

  async close(): Promise<void> {
    await this.desk?.close().finally(() => (this.desk = undefined));
    this.emit('change', ['session']);
  }
}
