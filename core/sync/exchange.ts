// One whole exchange with the server, under the lease that keeps the app and the command line from both making one.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Desk } from '../desk.ts';
import type { Progress } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { Connection, DEADLINES } from '../server/connection.ts';
import { membership } from '../server/membership.ts';
import { withRetries } from '../server/retry.ts';
import { Lease } from '../store/lease.ts';
import type { Store } from '../store/store.ts';
import { hasPending } from './batches.ts';
import { beginSession, type Session } from './greeting.ts';
import { pull } from './pull.ts';
import { push } from './push.ts';

const LEASE_PATIENCE_MS = 600_000;

/** What a pull turns up to be pushed goes in a further round. A busy server must not keep a command from ending. */
const MOST_ROUNDS = 5;

export const syncLeaseOf = (store: Store) => new Lease(store.folder, 'sync');

export interface ExchangeOptions {
  progress: Progress;
  retries?: number;
  /** Replaces both deadlines, in milliseconds. */
  deadline?: number;
}

export async function underLease<Result>(store: Store, progress: Progress, work: () => Promise<Result>) {
  const lease = syncLeaseOf(store);
  try {
    for (const giveUp = performance.now() + LEASE_PATIENCE_MS; !lease.take(); await sleep(25)) {
      if (performance.now() > giveUp) throw new Refusal('common.busy');
      progress(0, 1);
    }
    return await work();
  } finally {
    lease.close();
  }
}

/** Runs `work` on a new connection, and again on another if that one is lost. */
export async function inSession<Result>(
  desk: Desk,
  { progress, retries, deadline }: ExchangeOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const attempt = async () => {
    const address = desk.store.setting(membership);
    if (!address) throw new Refusal('sync.alone');
    const server = await Connection.open(address, deadline ? { connect: deadline, query: deadline } : DEADLINES);
    try {
      const result = await work(await beginSession(desk, server, progress));
      // Whoever uploaded in bulk, this desk or one that has died since, left the server's indexes work to do.
      await server.leaveRunning('work_off_backlog');
      return result;
    } finally {
      server.close();
    }
  };
  return underLease(desk.store, progress, () => withRetries(attempt, retries));
}

/** Pushes and pulls until caught up. */
export async function catchUp(session: Session) {
  const moved = { pushed: 0, pulled: 0 };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    moved.pushed += await push(session);
    moved.pulled += await pull(session);
    if (!hasPending(session.store)) break;
  }
  return moved;
}
