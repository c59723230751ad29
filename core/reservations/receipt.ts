import { dayInSeoul } from '../calendar.ts';
import { readable } from '../counter/breakdown.ts';
import type { Shop } from '../counter/quote.ts';
import { Bilingual, ink, type Words } from '../counter/sheets/bilingual.ts';
import type { Languages } from '../language/languages.ts';
import { box, table, text } from '../pdf/blocks.ts';
import type { Content, PdfDocument } from '../pdf/document.ts';
import type { Payment } from './reservation.ts';
import type { ReservationView } from './views.ts';
import { chargesOf, noticesOf, periodOf, type ReservationTexts, standingOf } from './wording.ts';

/** It carries the reservation's code and no name, so it may be left on a counter. */
export function receipt(
  view: ReservationView,
  payments: Payment[],
  shop: Shop,
  now: number,
  languages: Languages,
  language: string,
): PdfDocument {
  const sheet = new Bilingual(languages, language);
  const own =
    (words: (t: ReservationTexts, code: string) => string): Words =>
    (_, code) =>
      words(languages.t(code, 'reservations'), code);
  const { account, verdict, type, state } = view;
  const standing = standingOf(view);
  const amounts = (rows: ([label: Words, amount: number, bold?: boolean] | false)[]): Content =>
    table({
      widths: ['*', 90],
      aligns: ['left', 'right'],
      lineColor: ink.line,
      padding: [5, 0],
      rows: rows.flatMap((row) =>
        row
          ? [
              [
                text(sheet.say(row[0], '  ', 8), { bold: row[2] }),
                text(sheet.formats.won(row[1]), { bold: row[2], tabular: true }),
              ],
            ]
          : [],
      ),
    });

  const notices = [
    ...noticesOf(view).map(own),
    verdict.deposit > 0 && view.open && own((t) => t('notices.deposit')),
    type === 'stock' && state !== 'fulfilled' && view.open && own((t) => t('notices.bring')),
  ].filter((notice) => notice !== false);

  const document = sheet.document(
    own((t) => t('receipt.title')),
    shop,
    [own((t) => t('receipt.printed', { date: dayInSeoul(now) }))],
    [
      box(
        [
          text(
            sheet.say(
              own((t) => t('code')),
              '  ',
              8,
            ),
            { color: ink.muted },
          ),
          text(view.code, { size: 28, bold: true, tabular: true }),
          text(
            sheet.say(
              own((t) => `${t(`types.${type}`)} · ${t(`standings.${standing}`)}`),
              '  ',
              10,
            ),
            { size: 13, bold: true },
          ),
        ],
        { fill: ink.wash, radius: 8, padding: 16, gap: 2, before: 8 },
      ),
      notices.length > 0 && sheet.notice(notices.map((notice) => text(sheet.say(notice, '\n', 8.5)))),
      ...view.lines.map((line) =>
        box(
          [
            text(
              sheet.say((t) => `${readable(line.name, t)} × ${line.quantity}`, '  ', 10),
              { size: 14, bold: true },
            ),
            line.from && text(sheet.say((_, code) => periodOf(line, languages.formats(code)), '  ', 8.5)),
          ],
          { before: 6 },
        ),
      ),
      view.imeis.length > 0 && text(`IMEI ${view.imeis.join(', ')}`, { tabular: true }),
      (account.total > 0 || payments.length > 0) &&
        amounts([
          ...chargesOf(view).map(([label, amount]): [Words, number] => [own((t) => t(label)), amount]),
          ...payments.map(({ amount, method, day }): [Words, number] => [
            own(
              (t, code) =>
                `${t(amount < 0 ? 'refund' : 'payment')} · ${t(`methods.${method}`)} · ${languages.formats(code).day(day)}`,
            ),
            -amount,
          ]),
          account.toRefund > 0
            ? [own((t) => t('toRefund')), account.toRefund, true]
            : [own((t) => t('toPay')), account.toPay, true],
        ]),
      text(
        sheet.say(
          own((t) => t('receipt.notAContract')),
          '\n',
          8,
        ),
        { size: 9, color: ink.muted, before: 8 },
      ),
    ],
  );
  return { ...document, size: 10.5 };
}
