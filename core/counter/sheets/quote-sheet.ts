// Covers what 전기통신사업법 시행령 제37조의15 asks of a contract, and says that it is not one.
import { box, columns, drawing, list, table, text } from '../../pdf/blocks.ts';
import type { Color, Content, PdfDocument, Shape } from '../../pdf/document.ts';
import {
  cautionsOf,
  conditionalRows,
  costsToLeave,
  deviceRows,
  headlineRows,
  keyDateLabel,
  leavingLabel,
  leavingRows,
  lengthOf,
  monthRows,
  oneOffRows,
  type QuoteTexts,
  type Row,
  totalLabel,
} from '../breakdown.ts';
import { keyDates } from '../follow-ups.ts';
import type { Priced } from '../proposal.ts';
import type { Quote } from '../quote.ts';
import { type Bilingual, ink, type Words } from './bilingual.ts';

/** An issued quote, or a deal priced from a file, which has no number and was shown to nobody. */
type Printed = Priced & Pick<Quote, 'shop'> & Partial<Quote>;

function headline(quote: Printed, page: Bilingual): Content {
  const cards = headlineRows(quote).map(({ term, amount }) => {
    const leading = term === 'monthlyTotal';
    const figure = text(page.formats.won(amount), { size: 21, bold: true, color: leading ? ink.accent : ink.text });
    return box(
      [
        text(
          page.say((t) => t(`terms.${term}`)),
          { bold: true, size: 9.5 },
        ),
        figure,
      ],
      {
        fill: leading ? ink.accentWash : ink.wash,
        radius: 8,
        padding: [8, 10],
        gap: 2,
      },
    );
  });
  return columns(cards, { gap: 8 });
}

function commitments(quote: Printed, page: Bilingual): Content {
  const fact = (label: Words, value: Words) =>
    box([page.stacked(label, { size: 8 }), text(page.say(value), { size: 12, bold: true })], {
      padding: [0, 10],
      valign: 'bottom',
    });
  return columns(
    [
      fact(
        (t) => t('terms.loanMonths'),
        (t) => lengthOf(quote.figures.loanMonths, t),
      ),
      fact(
        (t) => t('terms.contractMonths'),
        (t) => lengthOf(quote.deal.contractMonths, t),
      ),
      fact(
        (t) => totalLabel(quote, t),
        () => page.formats.won(quote.figures.total),
      ),
    ],
    { gap: 8 },
  );
}

/** The cost of leaving dwarfs a bill, so each has a band and a scale of its own. */
function chart(quote: Printed, page: Bilingual): Content {
  const { schedule } = quote.figures;
  const height = 22;
  const step = 1 / schedule.length;
  const small = { size: 7, color: ink.muted };
  const band = (label: Words, amounts: number[], fill: Color) => {
    const top = Math.max(1, ...amounts);
    const bars = amounts.map((amount, index): Shape => {
      const tall = (Math.max(0, amount) / top) * height;
      return { type: 'rect', x: (index + 0.12) * step, y: height - tall, width: 0.76 * step, height: tall, fill };
    });
    const highest = text(`≤ ${page.formats.won(top)}`, { align: 'right' });
    return [
      columns([text(page.say(label, '  ', 6.5)), highest], { ...small, widths: ['*', 66] }),
      drawing(height + 2, bars),
    ];
  };
  return [
    page.heading((t) => t('chart.title')),
    band(
      (t) => t('chart.bill'),
      schedule.map(({ bill }) => bill),
      ink.accent,
    ),
    costsToLeave(quote) &&
      band(
        (t) => t('terms.leaving'),
        schedule.map(({ leaving }) => leaving),
        ink.warning,
      ),
    columns([text('1'), text(lengthOf(schedule.length, page.t), { align: 'right' })], small),
  ];
}

function cautions(quote: Printed, page: Bilingual): Content {
  const { verdict = 'likely' } = quote;
  const all = (t: QuoteTexts) => [
    ...cautionsOf(quote, t),
    ...(verdict === 'likely' ? [] : [t(verdict === 'ask' ? 'askCarrier' : 'notPossibleNow')]),
  ];
  const lines = all(page.t).map((_, index) =>
    text(
      page.say((t) => all(t)[index] ?? ''),
      { color: ink.warning, size: 8 },
    ),
  );
  return lines.length > 0 && page.notice(lines);
}

/** For a customer with no date to leave. Plans change, and they should know what that would cost. */
function leavingSomeTime({ figures: { schedule } }: Printed, page: Bilingual): Content {
  const rows = schedule
    .filter(({ month }) => [3, 6, 12, 18].includes(month))
    .map(({ month, leaving }) => [
      text(page.say((t) => t('sections.leavingAfter', { months: month }))),
      text(page.formats.won(leaving), { tabular: true }),
    ]);
  return [page.heading((t) => t('terms.leaving')), page.figures(rows)];
}

function dates(quote: Printed, page: Bilingual): Content {
  const rows = keyDates(quote).map((date) => [
    text(page.formats.shortDay(date.on), { bold: true, tabular: true }),
    text(page.say((t) => keyDateLabel(date, quote, t))),
  ]);
  return (
    rows.length > 0 && [
      page.heading((t) => t('sections.dates')),
      table({ widths: [62, '*'], rows, lines: 'none', padding: [1, 0] }),
    ]
  );
}

function promises(quote: Printed, page: Bilingual): Content {
  const { usual = [], other = '' } = quote.promises ?? {};
  const items = usual.map((promise) => text(page.say((t) => t(`promises.${promise}`))));
  if (other.trim() !== '') items.push(text(other, { field: page.t('sections.promises') }));
  return items.length > 0 && box([page.heading((t) => t('sections.promises')), list(items, { gap: 0 })]);
}

/** Sections two abreast, leaving no hole where a quote has none. */
function abreast(sections: Content[]): Content[] {
  const present = sections.filter(Boolean);
  return present.flatMap((section, index) =>
    index % 2 === 0 ? [columns(present.slice(index, index + 2), { gap: 20 })] : [],
  );
}

export function quoteSheet(quote: Printed, page: Bilingual): PdfDocument {
  const { deal, figures } = quote;
  const section = (title: Words, rows: Row[]) => rows.length > 0 && [page.heading(title), page.amounts(rows)];
  const leaving = figures.exit
    ? section((t) => leavingLabel(quote, t), leavingRows(figures.exit))
    : costsToLeave(quote) && leavingSomeTime(quote, page);

  return page.document(
    (t) => t('title'),
    quote.shop,
    [
      !!quote.number && ((t) => t('number', { number: quote.number })),
      !!deal.activation && ((t) => t('startsOn', { date: deal.activation })),
      !!quote.validUntil && ((t) => t('validUntil', { date: quote.validUntil })),
    ],
    [
      page.offer(quote),
      headline(quote, page),
      commitments(quote, page),
      cautions(quote, page),
      ...abreast([
        section((t) => t('sections.device'), deviceRows(quote)),
        section((t) => t('sections.month'), monthRows(quote)),
        section((t) => t('sections.oneOff'), oneOffRows(quote)),
        section((t) => t('terms.conditional'), conditionalRows(quote)),
        !deal.plan.prepaid && leaving,
        !deal.plan.prepaid && chart(quote, page),
      ]),
      box(dates(quote, page)),
      promises(quote, page),
      deal.plan.prepaid && page.stacked((t) => t('explain.prepaid')),
      box(
        page.stacked((t) => t('notContract'), { size: 7.6 }),
        { fill: ink.wash, radius: 6, padding: [6, 10], keepTogether: true },
      ),
    ],
  );
}
