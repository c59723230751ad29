import { addAbortListener } from 'node:events';
import { pathToFileURL } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import { app } from 'electron';
import type Tinypool from 'tinypool';
import type { Outcome } from '#core/failure.ts';
import type { CallOptions, Errand } from '#core/host.ts';
import { builtPath } from './protocol.ts';
import type { Assignment } from './worker.ts';

/** The threads that run background operations. They start when needed, and leave when idle or when one crashes. */
export class Workers {
  readonly #folder: string;
  #pool?: Promise<Tinypool>;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async run(errand: Errand, { progress, signal }: CallOptions): Promise<Outcome> {
    const pool = await (this.#pool ??= this.#start());
    const { port1, port2 } = new MessageChannel();
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    port1.on('message', ([done, total]: [number, number]) => progress?.(done, total));
    const listening = signal && addAbortListener(signal, () => Atomics.store(cancelled, 0, 1));
    const assignment: Assignment = {
      ...errand,
      folder: this.#folder,
      port: port2,
      cancelled,
      printsFaults: !app.isPackaged,
    };
    return pool.run(assignment, { transferList: [port2] }).finally(() => {
      port1.close();
      listening?.[Symbol.dispose]();
    });
  }

  async #start(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    return new Tinypool({
      filename: pathToFileURL(builtPath('main', 'worker.js')).href,
      minThreads: 0,
      // A preview need not wait behind an export and a backup.
      maxThreads: 3,
      idleTimeout: 60_000,
      resourceLimits: { maxOldGenerationSizeMb: 1536, maxYoungGenerationSizeMb: 12 },
    });
  }

  /** Ends the threads, and with them their connections to the desk. */
  async stop(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await (await pool)?.destroy();
  }
}
