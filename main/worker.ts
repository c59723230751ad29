// A worker thread: the same operations over the same folder, on a connection of its own.
import type { MessagePort } from 'node:worker_threads';
import { AREAS } from '#core/areas.ts';
import type { Outcome } from '#core/failure.ts';
import { type Errand, Host } from '#core/host.ts';
import { Refusal } from '#core/refusal.ts';

export interface Assignment extends Errand {
  folder: string;
  /** Receives `[done, total]`. */
  port: MessagePort;
  /** Shared memory, so that work which never yields can still be cancelled. */
  cancelled: Int32Array;
  /** Whether faults are printed, with their messages, as well as logged. */
  printsFaults: boolean;
}

const REPORT_EVERY_MS = 100;

let host: Host | undefined;

export default async function run(assignment: Assignment): Promise<Outcome> {
  const { folder, name, input, person, key, port, cancelled, printsFaults } = assignment;
  host ??= new Host({ folder, areas: AREAS }).on('fault', (error) => printsFaults && console.error(error));
  if (key) (await host.requireDesk()).store.codec.key = key;

  let reportedAt = performance.now();
  const outcome = await host.call(name, input, {
    person,
    progress(done, total) {
      if (Atomics.load(cancelled, 0)) throw new Refusal('common.cancelled');
      if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = performance.now();
      port.postMessage([done, total]);
    },
  });
  port.close();
  return outcome;
}
