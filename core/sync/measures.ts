// What a desk remembers of how its exchanges went.
import { DAY } from '../calendar.ts';
import { setting } from '../store/setting.ts';
import type { Transaction } from '../store/transaction.ts';

/** How long the worst lag is remembered. */
const LAG_MEMORY = 7 * DAY;

/** In milliseconds, from a write until it stands confirmed on this desk, whichever desk made it. */
export const lag = setting<{ last: number; worst: number; worstAt: number } | null>('sync.lag', null);

export function noteLag(tx: Transaction, measured: number): void {
  const last = Math.max(0, Math.round(measured));
  const before = tx.store.setting(lag);
  const stands = before && before.worst > last && Math.abs(tx.now - before.worstAt) < LAG_MEMORY;
  tx.set(lag, stands ? { ...before, last } : { last, worst: last, worstAt: tx.now });
}

/** Set when the server turned out to have lost records, until a person has read of it. */
export const serverLoss = setting<{ at: number; records: number } | null>('sync.serverLoss', null);

export function noteLoss(tx: Transaction): void {
  const { at, records } = tx.store.setting(serverLoss) ?? { at: tx.now, records: 0 };
  tx.set(serverLoss, { at, records: records + 1 });
}

/** How far this desk has pulled. It holds only for the `life` of the server in which it was taken. */
export const cursor = setting<{ life: string; snapshot: string } | null>('sync.cursor', null);

/** The server's time at the last exchange that changed this desk. A backup carries it along. */
export const heardAt = setting<number | null>('sync.heardAt', null);
