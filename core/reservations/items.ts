import { z } from 'zod';
import { nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { expireWhatIsDue } from './booking.ts';
import { itemKind, movementKind } from './kinds.ts';
import { Item, Movement, sku, units } from './reservation.ts';
import { count, doubtedCounts, levelOf, move, sell, setUnits } from './stock.ts';

const MOVEMENTS_LISTED = 100;

export const itemOperations = {
  items: operation({
    input: nothing,
    permission: 'serve',
    async run(_, { store }) {
      await expireWhatIsDue(store);
      const doubted = doubtedCounts(store);
      const items = store.all(itemKind).filter((item) => !item.archived);
      return items.map((item) => ({ ...item, ...levelOf(store, item.sku), otherCount: doubted.get(item.sku) ?? null }));
    },
  }),

  /** Anyone who serves may add a stock item. Prices, slots and overbooking are the manager's. */
  saveItem: operation({
    input: z.object({ item: Item, isNew: z.boolean().default(false), received: units.default(0) }),
    permission: 'serve',
    run: ({ item, isNew, received }, { write, may }) =>
      write((tx) => {
        if (item.type !== 'stock' && !may('manage')) throw new Refusal('common.notAllowed');
        const known = tx.store.get(itemKind, item.sku);
        if (known && (known.type !== item.type || (isNew && !known.archived))) {
          throw new Refusal('reservations.itemExists', { name: known.name });
        }
        if (item.closes <= item.opens) throw new Refusal('reservations.closesFirst');
        tx.put(itemKind, item);
        if (received > 0 && item.type === 'stock') move(tx, { sku: item.sku, type: 'received', change: received });
      }),
  }),

  setStock: operation({
    input: z.object({ sku, count: units }),
    permission: 'serve',
    run: ({ sku, count }, { write, store, may }) =>
      write((tx) => {
        const type = store.get(itemKind, sku)?.type ?? 'stock';
        if (type !== 'stock' && !may('manage')) throw new Refusal('common.notAllowed');
        setUnits(tx, sku, count);
      }),
  }),

  move: operation({
    input: z.object({ key: z.string().optional(), sku, type: Movement.shape.type, quantity: units }),
    permission: 'serve',
    run: ({ key, sku, type, quantity }, { write }) =>
      write((tx) => {
        if (tx.store.get(itemKind, sku)?.type !== 'stock') throw new Refusal('reservations.unknownItem', { sku });
        if (type === 'counted') count(tx, sku, quantity, key);
        else if (type === 'sold') sell(tx, sku, quantity, key);
        else move(tx, { id: key, sku, type, change: quantity });
      }),
  }),

  movements: operation({
    input: z.object({ sku }),
    permission: 'serve',
    run: ({ sku }, { store }) =>
      store.find(movementKind, `WHERE sku = ? ORDER BY at DESC, row DESC LIMIT ${MOVEMENTS_LISTED}`, sku),
  }),
};
