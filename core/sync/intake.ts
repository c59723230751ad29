import Sqlite from 'better-sqlite3';
import type { Desk } from '../desk.ts';
import { failureOf } from '../failure.ts';
import type { Failure } from '../refusal.ts';
import type { Kind } from '../store/kind.ts';
import type { Transaction } from '../store/transaction.ts';
import { receiveAll } from './receive.ts';
import type { Remote } from './remote.ts';

export interface Arrival {
  kind: Kind;
  remote: Remote;
}

/** Such as a full disk, for which no record is to blame. */
export const isTheDesksOwn = (error: unknown) =>
  error instanceof Sqlite.SqliteError ? failureOf(error) !== undefined : failureOf(error)?.code === 'common.busy';

/** Finds the records that a derived store will not take, by trying each in a transaction that is then undone. */
async function refusedAmong({ store, host }: Desk, arrivals: Arrival[]) {
  const undo = Symbol('undo');
  const refused = new Map<Remote, Failure>();
  for (const { kind, remote } of arrivals) {
    await store
      .write((tx) => {
        tx.adopt(kind, remote.id, remote.fields, remote.version);
        tx.flush();
        throw undo;
      })
      .catch((error: unknown) => error === undo || refused.set(remote, failureOf(error) ?? host.report(error)));
  }
  return refused;
}

/**
 * Stores records from the server in one transaction, which `around` may add to. A record that an index refuses is noted
 * for reconciliation to report, and holds up no other.
 */
export async function takeIn(
  desk: Desk,
  arrivals: Arrival[],
  around: (tx: Transaction, store: () => void) => void = (_, store) => store(),
): Promise<void> {
  const attempt = (refused?: Map<Remote, Failure>) =>
    desk.store.write(
      (tx) =>
        around(tx, () => {
          for (const [kind, ofKind] of Map.groupBy(arrivals, (each) => each.kind)) {
            const remotes = ofKind.map(({ remote }) =>
              refused?.has(remote) ? { ...remote, problem: refused.get(remote) } : remote,
            );
            receiveAll(tx, kind, remotes);
          }
        }),
      { repeatable: true },
    );
  try {
    await attempt();
  } catch (error) {
    if (isTheDesksOwn(error)) throw error;
    await attempt(await refusedAmong(desk, arrivals));
  }
}
