// Business days are days in Seoul, whatever the computer's zone. Korea keeps no summer time.
import { z } from 'zod';

/** `YYYY-MM-DD`. Days compare and sort as strings. */
export type Day = string;

export const day = z.iso.date();

/** Milliseconds since 1970. */
export type Clock = () => number;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const SEOUL = 9 * HOUR;

const dayOf = (utc: number): Day => new Date(utc).toISOString().slice(0, 10);

export function partsOf(date: Day): { year: number; month: number; day: number } {
  return { year: Number(date.slice(0, 4)), month: Number(date.slice(5, 7)), day: Number(date.slice(8, 10)) };
}

export function dayInSeoul(instant: number): Day {
  return dayOf(instant + SEOUL);
}

/** `HH:mm` */
export function timeInSeoul(instant: number): string {
  return new Date(instant + SEOUL).toISOString().slice(11, 16);
}

/** The instant at which Seoul's clocks show `time` on that day. */
export function instantInSeoul(date: Day, time = '00:00'): number {
  return Date.parse(`${date}T${time}Z`) - SEOUL;
}

export function addDays(date: Day, days: number): Day {
  return dayOf(Date.parse(date) + days * DAY);
}

/** The same day of a later month, or that month's last day where it is shorter. */
export function addMonths(date: Day, months: number): Day {
  const from = partsOf(date);
  const first = dayOf(Date.UTC(from.year, from.month - 1 + months, 1));
  return addDays(first, Math.min(from.day, daysInMonth(first)) - 1);
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

export function daysInMonth(date: Day): number {
  const { year, month } = partsOf(date);
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** 0 is Sunday. */
export function weekdayOf(date: Day): number {
  return new Date(date).getUTCDay();
}
