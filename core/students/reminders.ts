import { type Day, daysBetween } from '../calendar.ts';
import { type Details, topikValidUntil } from './profile.ts';

/** An extension can be applied for four months ahead; a new TOPIK sitting and its result take about as long. */
const NOTICE_DAYS = 120;

/** After this long, an expiry is history rather than a task. */
const OVERDUE_DAYS = 90;

export interface Reminder {
  subject: 'visa' | 'topik';
  day: Day;
  /** Negative once it has passed. */
  daysLeft: number;
}

/** The most urgent first. */
export function remindersFor(
  details: Pick<Details, 'visaExpiry' | 'topikDate' | 'topikExpiry'>,
  today: Day,
): Reminder[] {
  const ends = [
    { subject: 'visa', day: details.visaExpiry },
    { subject: 'topik', day: topikValidUntil(details) },
  ] as const;
  return ends
    .filter(({ day }) => day)
    .map((end) => ({ ...end, daysLeft: daysBetween(today, end.day) }))
    .filter(({ daysLeft }) => daysLeft <= NOTICE_DAYS && daysLeft >= -OVERDUE_DAYS)
    .sort((a, b) => a.daysLeft - b.daysLeft);
}
