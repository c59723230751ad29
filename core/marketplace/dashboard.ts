import { z } from 'zod';
import { addDays, DAY, type Day, HOUR } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { HELD_DAYS, REASONS, type Verdict, VERDICTS } from './listing.ts';
import { reviewerName } from './reviewers.ts';
import { screen } from './screening.ts';

/** The upper bounds of the queue's age groups. */
const AGES = { hour: HOUR, day: DAY, threeDays: 3 * DAY, longer: Infinity };

/** A joined desk holds every listing that was decided within `HELD_DAYS`, so its figures are everyone's. */
const period = z.object({ days: z.int().min(1).max(HELD_DAYS).default(14) });

interface Tally {
  day: Day;
  reviewer: string;
  verdict: Verdict;
  reasons: string;
  count: number;
  queued: number;
  waited: number;
}

const sumOf = (tallies: Tally[], field: 'count' | 'queued' | 'waited' = 'count') =>
  tallies.reduce((sum, tally) => sum + tally[field], 0);

function summaryOf(tallies: Tally[]) {
  const counts = VERDICTS.map((verdict) => [verdict, sumOf(tallies.filter((tally) => tally.verdict === verdict))]);
  const queued = sumOf(tallies, 'queued');
  return {
    ...(Object.fromEntries(counts) as Record<Verdict, number>),
    total: sumOf(tallies),
    meanWait: queued > 0 ? Math.round(sumOf(tallies, 'waited') / queued) : null,
  };
}

function figures({ store, now, today }: Context, days: number) {
  const dates = Array.from({ length: days }, (_, index) => addDays(today, index + 1 - days));
  const tallies = store
    .sql<Tally>('SELECT * FROM listing_tally WHERE day BETWEEN ? AND ? AND count > 0')
    .all(dates[0], today);
  const waitedUnder = (age: number) =>
    store.value<number>('SELECT count(*) FROM listing_queue WHERE queued_at > ?', now - age) ?? 0;
  const upTo = Object.values(AGES).map(waitedUnder);
  const oldest = store.value<number | null>('SELECT min(queued_at) FROM listing_queue');
  return {
    queue: {
      size: upTo.at(-1) ?? 0,
      oldest: oldest ? Math.max(0, now - oldest) : null,
      ages: (Object.keys(AGES) as (keyof typeof AGES)[]).map((age, at) => ({
        age,
        count: upTo[at]! - (upTo[at - 1] ?? 0),
      })),
    },
    ...summaryOf(tallies),
    byDay: dates.map((day) => ({ day, ...summaryOf(tallies.filter((tally) => tally.day === day)) })),
    byReason: REASONS.map((reason) => ({
      reason,
      count: sumOf(tallies.filter(({ reasons }) => reasons.split(',').includes(reason))),
    }))
      .filter(({ count }) => count > 0)
      .sort((one, other) => other.count - one.count),
    byReviewer: [...Map.groupBy(tallies, ({ reviewer }) => reviewer)]
      .map(([id, theirs]) => ({ id, reviewer: reviewerName(store, id), ...summaryOf(theirs) }))
      .sort((one, other) => other.total - one.total),
  };
}

export const dashboard = {
  dashboard: operation({
    input: period,
    permission: 'review',
    async run({ days }, context) {
      await screen(context, 1);
      return figures(context, days);
    },
  }),

  exportDashboard: operation({
    input: period.extend({ language: languageCode }),
    permission: 'review',
    background: true,
    async run({ days, language }, context) {
      const { writeWorkbook } = await import('../sheets/write.ts');
      await screen(context);
      const { queue, byDay, byReason, byReviewer } = figures(context, days);
      const t = context.languages.t(language, 'marketplace');
      const headings = [
        ...VERDICTS.map((verdict) => t(`statuses.${verdict}`)),
        t('dashboard.total'),
        t('dashboard.waitMinutes'),
      ];
      const cellsOf = (summary: ReturnType<typeof summaryOf>) => [
        ...VERDICTS.map((verdict) => summary[verdict]),
        summary.total,
        summary.meanWait && Math.round(summary.meanWait / 60_000),
      ];
      const bytes = await writeWorkbook([
        {
          name: t('dashboard.byDay'),
          rows: [[t('dashboard.day'), ...headings], ...byDay.map((row) => [row.day, ...cellsOf(row)])],
        },
        {
          name: t('dashboard.byReason'),
          rows: [
            [t('dashboard.reason'), t('dashboard.total')],
            ...byReason.map(({ reason, count }) => [t(`reasons.${reason}`), count]),
          ],
        },
        {
          name: t('dashboard.byReviewer'),
          rows: [[t('dashboard.reviewer'), ...headings], ...byReviewer.map((row) => [row.reviewer, ...cellsOf(row)])],
        },
        {
          name: t('dashboard.byAge'),
          rows: [
            [t('dashboard.byAge'), t('dashboard.total')],
            ...queue.ages.map(({ age, count }) => [t(`dashboard.ages.${age}`), count]),
          ],
        },
      ]);
      return { name: `review-${context.today}.xlsx`, bytes };
    },
  }),
};
