import { z } from 'zod';
import { operation } from '../operation.ts';
import { SheetSource } from '../sheets/sheet.ts';
import type { Store } from '../store/store.ts';
import { listing, suspension } from './kinds.ts';
import type { SheetListing } from './listing-sheet.ts';
import { draft, type Listing } from './listing.ts';
import { holdListings } from './remote.ts';
import { rulesOf } from './rulebook.ts';
import { Screener } from './screener.ts';
import { edited, posted } from './states.ts';

/** Rows a transaction. A file is read whole first, and importing it again finishes what a cancel left undone. */
const SLICE = 1000;
const PREVIEWED = 8;

type Effect = 'added' | 'updated' | 'unchanged' | 'skipped';

function effectOf(row: SheetListing, store: Store, screener: Screener, now: number): [Effect, Listing?] {
  const known = store.get(listing, row.key);
  if ((known && known.seller !== row.seller) || store.get(suspension, row.seller)) return ['skipped'];
  if (!known) return ['added', posted(row.key, draft.parse(row), now)];
  const content = { ...known, ...row };
  const after = edited(known, content, () => screener.isOddPrice(content), now);
  return after === known ? ['unchanged'] : ['updated', after];
}

export const importListings = operation({
  input: z.object({ source: SheetSource, dryRun: z.boolean().default(false) }),
  permission: 'review',
  background: true,
  async run({ source, dryRun }, context) {
    const { store, languages, now, progress, write } = context;
    const [{ readListings }, { wholly }] = await Promise.all([
      import('./listing-sheet.ts'),
      import('../sheets/rows.ts'),
    ]);
    const reading = await readListings(source, languages);
    const rows = dryRun ? reading.values : wholly(reading);
    const screener = new Screener(store, rulesOf(context));
    const counts: Record<Effect, number> = { added: 0, updated: 0, unchanged: 0, skipped: 0 };

    for (let done = 0; done < rows.length; done += SLICE) {
      progress(done, rows.length);
      const slice = rows.slice(done, done + SLICE);
      await holdListings(
        context.desk,
        slice.map(({ key }) => key),
      );
      const changes = () =>
        slice.flatMap((row) => {
          const [effect, after] = effectOf(row, store, screener, now);
          counts[effect]++;
          return after ?? [];
        });
      if (dryRun) changes();
      else await write((tx) => changes().forEach((after) => tx.put(listing, after)));
    }
    const { encoding, problems, problemCount } = reading;
    return { ...counts, encoding, problems, problemCount, first: rows.slice(0, PREVIEWED) };
  },
});
