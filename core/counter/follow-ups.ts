// The dates after a sale on which a customer saves money, or avoids trouble, by doing something.
import { addDays, addMonths } from '../calendar.ts';
import type { Quote } from './quote.ts';

type Dated = Pick<Quote, 'deal' | 'figures' | 'visaExpiry'>;

export const followUpReasons = ['drop-add-on', 'lower-plan', 'renew-visa', 'leave-korea', 'contract-ends'] as const;
type FollowUpReason = (typeof followUpReasons)[number];

export interface KeyDate {
  reason: FollowUpReason;
  /** The day it is about. */
  on: string;
  /** The day to get in touch, early enough for the customer to act. */
  due: string;
  /** The add-on's name. */
  subject: string;
}

const noticeDays: Record<FollowUpReason, number> = {
  'drop-add-on': 0,
  'lower-plan': 0,
  'renew-visa': 60,
  'leave-korea': 14,
  'contract-ends': 14,
};

/** In order. What would fall after the customer has left is left out. */
export function keyDates({ deal, figures, visaExpiry }: Dated): KeyDate[] {
  const { activation, departure } = deal;
  if (!activation) return [];

  const dates: KeyDate[] = [];
  const add = (reason: FollowUpReason, on: string | undefined, subject = '') => {
    if (!on || on < activation || (departure && reason !== 'leave-korea' && on >= departure)) return;
    const notice = addDays(on, -noticeDays[reason]);
    dates.push({ reason, on, due: notice < activation ? activation : notice, subject });
  };

  for (const { kind, name, period, months } of deal.lines) {
    if (kind === 'add-on' && period === 'monthly' && months) add('drop-add-on', addMonths(activation, months), name);
  }
  add('lower-plan', figures.planLockEnds);
  add('renew-visa', visaExpiry);
  add('contract-ends', figures.contractEnds);
  add('leave-korea', departure);
  return dates.sort((a, b) => a.on.localeCompare(b.on));
}

export type Overrun = `${'loan' | 'contract' | 'both'}-after-${'departure' | 'visa'}`;

/** Which commitments outlast the stay. The visa matters only if it ends before the customer plans to leave. */
export function overruns({ deal, figures, visaExpiry }: Dated): Overrun[] {
  const { activation, departure } = deal;
  const ends = { departure, visa: visaExpiry && (!departure || visaExpiry < departure) ? visaExpiry : undefined };
  return (['departure', 'visa'] as const).flatMap((cause): Overrun[] => {
    const end = ends[cause];
    if (!activation || !end) return [];
    const [loan, contract] = [figures.loanMonths, deal.contractMonths].map(
      (months) => months > 0 && addMonths(activation, months) > end,
    );
    return loan || contract ? [`${loan && contract ? 'both' : loan ? 'loan' : 'contract'}-after-${cause}`] : [];
  });
}
