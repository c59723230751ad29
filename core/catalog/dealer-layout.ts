import { z } from 'zod';
import { LARGEST_AMOUNT, LONGEST_NAME } from './offer.ts';

export const HEADER_ROLES = ['carrier', 'plan', 'monthlyFee', 'signup', 'amount', 'skip'] as const;
export const SIDE_ROLES = ['carrier', 'model', 'storage', 'price', 'carrierSubsidy', 'skip'] as const;
export const CELL_ROLES = ['rebate', 'shopSubsidy', 'carrierSubsidy'] as const;
export const MOST_HEADER_ROWS = 6;

/** How to read a dealer's matrix. It hangs on the row of sign-up types, so titles, models and plans may come and go. */
export const DealerLayout = z.object({
  /** What each header row holds, from the top. An `amount` row says for each column which amount it is. */
  header: z.array(z.enum(HEADER_ROLES)).min(1).max(MOST_HEADER_ROWS),
  /** What each column left of the matrix holds, and the heading by which to know that it has not moved. */
  side: z
    .array(z.object({ role: z.enum(SIDE_ROLES), heading: z.string().max(300) }))
    .min(1)
    .max(30),
  /** What the cells are, where no heading says. */
  cells: z.enum(CELL_ROLES),
  /** For a sheet that names none. */
  carrier: z.string().trim().max(LONGEST_NAME),
  /** Won per 1, for a sheet that states none. */
  unit: z.literal([1, 1_000, 10_000]).nullable(),
  /** What the shop keeps of a rebate. The rest becomes the shop subsidy; with `null`, that stays unknown. */
  margin: z.int().min(0).max(LARGEST_AMOUNT).nullable(),
  /** Monthly fees of plans whose fee the sheet leaves out. */
  fees: z.record(z.string().max(LONGEST_NAME), z.int().min(0).max(LARGEST_AMOUNT).nullable()),
});
export type DealerLayout = z.infer<typeof DealerLayout>;
