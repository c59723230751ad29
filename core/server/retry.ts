import { setTimeout as sleep } from 'node:timers/promises';
import { isRefusal } from './connection.ts';

/** The wait after so many failures in a row. Jitter keeps the desks of a shop from all coming back at once. */
export function backoff(failures: number, random = Math.random()): number {
  return Math.min(250 * 2 ** failures, 30_000) * (0.5 + random / 2);
}

/** Tries `work` again while the server may come back, but not for long: a command must end. */
export async function withRetries<Result>(work: () => Promise<Result>, retries = 3): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (failures >= retries || !isRefusal(error, 'sync.offline', 'sync.starting', 'sync.serverBusy')) throw error;
      await sleep(backoff(failures));
    }
  }
}
