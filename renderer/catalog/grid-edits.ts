import { useRef } from 'react';
import type { GridRow } from '#core/catalog/grid.ts';
import { LARGEST_AMOUNT } from '#core/catalog/offer.ts';
import { Refusal } from '#core/refusal.ts';
import { parseQuantity } from '#core/sheets/amounts.ts';
import { showFailure } from '../controls/notify.tsx';
import { call, type Input } from '../controls/operations.ts';

export const AMOUNTS = ['monthlyFee', 'price', 'carrierSubsidy', 'shopSubsidy', 'rebate'] as const;
export type Amount = (typeof AMOUNTS)[number];

export interface TypedCell {
  row: GridRow;
  field: Amount;
  text: string;
}

/** As in a sheet: `125,000` or `12.5만`, and a blank for unknown. */
function amountIn({ field, text }: TypedCell): number | null {
  const quantity = parseQuantity(text, () => true);
  if (quantity === null) return null;
  const won = Math.round((quantity?.value ?? NaN) * 1000) / 1000;
  const least = field === 'shopSubsidy' || field === 'rebate' ? -LARGEST_AMOUNT : 0;
  if (Number.isInteger(won) && won >= least && won <= LARGEST_AMOUNT) return won;
  throw new Refusal('catalog.notAnAmount', { value: text.slice(0, 40) });
}

/** Saves typed or pasted cells, all or none, and can take them back. */
export function useGridEdits() {
  const undoable = useRef<Input<'catalog.edit'>[]>([]);
  const editOf = ({ row: { id, source }, field }: TypedCell, amount: number | null) => ({
    id,
    source,
    [field]: amount,
  });
  return {
    /** False, with the reason shown, where a cell holds no amount. */
    save(cells: TypedCell[]): boolean {
      try {
        const edits = cells.map((cell) => editOf(cell, amountIn(cell)));
        const before = cells.map((cell) => editOf(cell, cell.row[cell.field] ?? null));
        if (JSON.stringify(edits) === JSON.stringify(before)) return true;
        undoable.current.push(before);
        call('catalog.edit', edits).catch(showFailure);
        return true;
      } catch (error) {
        showFailure(error);
        return false;
      }
    },
    undo() {
      const edits = undoable.current.pop();
      if (edits) call('catalog.edit', edits).catch(showFailure);
    },
  };
}
