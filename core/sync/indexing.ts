// A large download is stored first and indexed afterwards. Whoever reads such an index waits for it.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Desk, perDesk } from '../desk.ts';
import { failureOf, valueOf } from '../failure.ts';
import { THE_APP } from '../host.ts';
import type { Progress } from '../operation.ts';
import { hasBacklog, takeFromBacklog } from '../store/backlog.ts';
import type { RecordChange } from '../store/derived.ts';
import type { Kind } from '../store/kind.ts';
import { Pace } from '../store/pace.ts';
import type { Transaction } from '../store/transaction.ts';
import { isTheDesksOwn } from './intake.ts';
import { noteUnreadable } from './receive.ts';

/** Another writer tries again every few milliseconds, and gets its turn in this pause. */
const PAUSE_MS = 5;

/** A record that an index refuses leaves the desk, is noted for reconciliation to report, and holds up no other. */
function index(desk: Desk, tx: Transaction, kind: Kind, changes: RecordChange[]): void {
  const { store, host } = desk;
  try {
    store.db.transaction(() => {
      for (const derived of kind.derived) if (derived.mayLag) derived.update(store, changes);
    })();
  } catch (error) {
    if (isTheDesksOwn(error)) throw error;
    if (changes.length > 1) return changes.forEach((change) => index(desk, tx, kind, [change]));
    const { id } = changes[0]!.after!;
    tx.adopt(kind, id, null);
    noteUnreadable(tx, kind, id, failureOf(error) ?? host.report(error));
  }
}

export async function workOffBacklog(desk: Desk, progress: Progress = () => {}): Promise<void> {
  const { store } = desk;
  for (const pace = new Pace(); hasBacklog(store); await sleep(PAUSE_MS)) {
    progress(0, 1);
    await store.write((tx) => {
      const began = performance.now();
      const taken = takeFromBacklog(store, pace.size);
      if (!taken?.changes.length) return;
      index(desk, tx, taken.kind, taken.changes);
      pace.took(taken.changes.length, performance.now() - began);
    });
  }
}

const indexerOf = perDesk((desk) => {
  let running: Promise<unknown> | undefined;
  desk.onClose(() => running?.catch(() => {}));
  return () =>
    (running ??= desk.host
      .call('sync.index', undefined, { person: THE_APP, signal: desk.closing })
      .then(valueOf)
      .finally(() => (running = undefined)));
});

/** Await it before reading a derived table that may lag: it has then taken every downloaded record of the kind. */
export async function indexed(desk: Desk, kind?: string): Promise<void> {
  while (hasBacklog(desk.store, kind)) await indexerOf(desk)();
}
