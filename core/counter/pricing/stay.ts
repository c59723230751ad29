// Bills follow calendar months, while a contract is counted from its own first day. A stay is both counts.
import { addMonths, daysBetween, daysInMonth } from '../../calendar.ts';

export interface Stay {
  /** Since activation, with a fraction. */
  months: number;
  /** How many bills arrive, the last included. */
  bills: number;
  /** The part of its month that the first and the last bill cover. */
  firstShare: number;
  lastShare: number;
}

const dayOfMonth = (day: string) => Number(day.slice(8));
const monthIndex = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));

/** The activation day is charged. */
export function firstMonthShare(activation: string | undefined): number {
  return activation ? (daysInMonth(activation) - dayOfMonth(activation) + 1) / daysInMonth(activation) : 1;
}

function monthsBetween(from: string, to: string): number {
  const apart = monthIndex(to) - monthIndex(from);
  const whole = addMonths(from, apart) <= to ? apart : apart - 1;
  const anniversary = addMonths(from, whole);
  return whole + daysBetween(anniversary, to) / daysBetween(anniversary, addMonths(from, whole + 1));
}

/** The departure day is charged too. */
export function stayUntil(activation: string, departure: string): Stay {
  const bills = monthIndex(departure) - monthIndex(activation) + 1;
  const lastDays = bills === 1 ? daysBetween(activation, departure) + 1 : dayOfMonth(departure);
  return {
    months: monthsBetween(activation, departure),
    bills,
    firstShare: firstMonthShare(activation),
    lastShare: lastDays / daysInMonth(departure),
  };
}

/** A stay known only by its length. */
export function stayFor(months: number, firstShare = 1): Stay {
  if (months <= firstShare) return { months, bills: Math.ceil(months), firstShare, lastShare: months };
  const later = Math.ceil(months - firstShare - 1e-9);
  return { months, bills: 1 + later, firstShare, lastShare: months - firstShare - (later - 1) };
}
