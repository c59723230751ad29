import type { Day } from '../../calendar.ts';
import { box, list, text } from '../../pdf/blocks.ts';
import type { PdfDocument } from '../../pdf/document.ts';
import { leavingRows } from '../breakdown.ts';
import { exitOn } from '../pricing/figures.ts';
import type { Quote } from '../quote.ts';
import { type Bilingual, ink } from './bilingual.ts';

export interface Leaving {
  /** When the line really started, which may be later than the quote assumed. */
  activation: Day;
  departure: Day;
}

/** What ending the line on a given day would cost, under the terms that the quote was issued with. */
export function leavingSheet(quote: Quote, { activation, departure }: Leaving, page: Bilingual): PdfDocument {
  const exit = exitOn({ ...quote.deal, activation }, quote.terms, departure);
  const rows = leavingRows(exit);
  const steps = (['cancel', 'bank', 'receipt'] as const).map((step) => page.stacked((t) => t(`leave.${step}`)));

  return page.document(
    (t) => t('leave.title'),
    quote.shop,
    [(t) => t('number', { number: quote.number }), (t) => t('startsOn', { date: activation })],
    [
      page.offer(quote),
      box(
        [
          text(
            page.say((t) => t('sections.leavingOn', { date: departure }), '  ', 9),
            { size: 11, bold: true },
          ),
          text(page.formats.won(exit.total), { size: 28, bold: true, color: ink.accent }),
        ],
        { fill: ink.accentWash, radius: 8, padding: 14 },
      ),
      box(page.amounts(rows), { size: 10 }),
      rows
        .filter(({ amount }) => amount !== 0)
        .map(({ term }) =>
          box([page.heading((t) => t(`terms.${term}`)), page.stacked((t) => t(`explain.${term}`))], { after: 6 }),
        ),
      page.notice([page.heading((t) => t('leave.before')), list(steps, { start: 1, gap: 4 })]),
    ],
  );
}
