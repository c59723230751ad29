import type { z } from 'zod';
import { day } from '../calendar.ts';
import { SheetSource } from '../sheets/sheet.ts';
import { DealerLayout } from './dealer-layout.ts';
import { MAIN_SOURCE, sourceName } from './offer.ts';

export const ImportRequest = SheetSource.extend({
  /** Whose offers the sheet replaces. */
  source: sourceName.default(MAIN_SOURCE),
  /** Today, unless told. */
  effectiveOn: day.optional(),
  /** For a matrix. It is saved under the source's name, and need not be given again. */
  layout: DealerLayout.optional(),
});
export type ImportRequest = z.output<typeof ImportRequest>;
