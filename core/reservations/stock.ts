import type { z } from 'zod';
import { deskId } from '../desk.ts';
import { Refusal } from '../refusal.ts';
import { isJoined } from '../server/membership.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { itemKind, movementKind } from './kinds.ts';
import type { Movement } from './reservation.ts';
import { onHand, takenIn } from './tallies.ts';

type NewMovement = Omit<z.input<typeof Movement>, 'at' | 'person' | 'desk' | 'alone'> & { id?: string };

export function move(tx: Transaction, movement: NewMovement): void {
  const { store, now, author } = tx;
  if (movement.id && store.get(movementKind, movement.id)) return;
  const origin = { at: now, person: author.person ?? '', desk: store.setting(deskId), alone: !isJoined(store) };
  tx.put(movementKind, { ...movement, ...origin });
  tx.flush();
}

/** Records the difference from what this desk knows, and settles any doubt about the item. */
export function count(tx: Transaction, sku: string, found: number, id?: string): void {
  const { store } = tx;
  // A difference from sample stock would be wrong once the samples have gone, and on the server.
  tx.makeReal(itemKind, sku);
  for (const sample of store.find(movementKind, 'WHERE sku = ? AND sample', sku)) tx.remove(movementKind, sample.id);
  tx.flush();
  for (const doubted of store.find(movementKind, `WHERE sku = ? AND review = 'open'`, sku)) {
    tx.patch(movementKind, doubted.id, { review: 'settled' });
  }
  const after = store.count(movementKind, `WHERE sku = ? AND type = 'counted'`, sku);
  move(tx, { id, sku, type: 'counted', change: found - onHand(store, sku), count: { found, after } });
}

/** A sale with no hold may take only what nobody is holding. */
export function sell(tx: Transaction, sku: string, quantity: number, id?: string): void {
  if (id && tx.store.get(movementKind, id)) return;
  const { free } = levelOf(tx.store, sku);
  if (quantity > free) throw new Refusal('reservations.notEnough', { free: Math.max(0, free) });
  move(tx, { id, sku, type: 'sold', change: -quantity });
}

export function levelOf(store: Store, sku: string) {
  const [held = 0] = takenIn(store, sku, ['']);
  const units = onHand(store, sku);
  return { onHand: units, held, free: units - held };
}

/** Sets how many there are, of anything. An unknown SKU becomes a stock item. */
export function setUnits(tx: Transaction, sku: string, units: number): void {
  const item = tx.store.get(itemKind, sku) ?? tx.put(itemKind, { sku, type: 'stock', name: sku.slice(0, 120) });
  tx.patch(itemKind, sku, { archived: false, ...(item.type !== 'stock' && { units }) });
  if (item.type === 'stock') count(tx, sku, units);
}

/** Items whose counts the server doubted, each with the figure that the other desk had. */
export function doubtedCounts(store: Store): Map<string, number> {
  const doubted = Map.groupBy(store.find(movementKind, `WHERE review = 'open'`), ({ sku }) => sku);
  const figureOf = (movements: Movement[]) =>
    movements
      .sort((a, b) => a.at - b.at)
      .reduce((figure, { count, claimed }) => count?.found ?? figure + (claimed ?? 0), 0);
  return new Map([...doubted].map(([sku, movements]) => [sku, figureOf(movements)]));
}
