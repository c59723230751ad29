// Capacity per item and period. `server-rules.ts` holds the same rules for a joined desk, and a test compares the two.
import { addDays, type Day, daysBetween, weekdayOf } from '../calendar.ts';
import { DAYS_AHEAD, type Item, type Line, type Verdict } from './reservation.ts';

/** `''` for stock, a day for a rental, and `YYYY-MM-DD HH:mm` for a slot. */
export type Period = string;

export function daysFrom(from: Day, to: Day): Day[] {
  return Array.from({ length: daysBetween(from, to) + 1 }, (_, index) => addDays(from, index));
}

export function periodsOf({ from, to, time }: Pick<Line, 'from' | 'to' | 'time'>): Period[] {
  if (!from) return [''];
  return time ? [`${from} ${time}`] : daysFrom(from, to ?? from);
}

const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** The times at which an appointment may begin on that day. */
export function slotsOf({ opens, closes, slotMinutes, closedOn }: Item, day: Day): string[] {
  const count = closedOn.includes(weekdayOf(day))
    ? 0
    : Math.floor((minutesOf(closes) - minutesOf(opens)) / slotMinutes);
  return Array.from({ length: count }, (_, index) =>
    new Date((minutesOf(opens) + index * slotMinutes) * 60_000).toISOString().slice(11, 16),
  );
}

/** Whether a line asks for a period that its item has. */
export function fitsItem({ from, to, time }: Line, item: Item, today: Day): boolean {
  if (item.type === 'stock') return !from && !to && !time;
  if (!from || from < today || daysBetween(today, to ?? from) > DAYS_AHEAD) return false;
  return item.type === 'rental' ? !time && to !== null && to >= from : !to && slotsOf(item, from).includes(time ?? '');
}

export function ceilingOf({ type, units, overbooking }: Item, onHand: number): number {
  return type === 'stock' ? onHand : Math.floor((units * (100 + overbooking)) / 100);
}

/** One unit for one day, when `taken` are already booked for it. */
export function dayPrice({ dailyPrice, surge, units }: Item, taken: number): number {
  const reached = surge.filter(({ occupancy }) => taken * 100 >= occupancy * units);
  return Math.floor((dailyPrice * (100 + Math.max(0, ...reached.map(({ raise }) => raise)))) / 100);
}

/** A line, with its item's state: the stock on hand and what is taken in each of the line's periods. */
export interface Demand {
  line: Line;
  item: Item;
  onHand: number;
  taken: number[];
}

/** An order is had whole or not at all. */
export function judge(demands: Demand[]): Pick<Verdict, 'rent' | 'deposit' | 'sku'> {
  const short = demands.find(
    ({ line, item, onHand, taken }) => Math.max(...taken) + line.quantity > ceilingOf(item, onHand),
  );
  let [rent, deposit] = [0, 0];
  for (const { line, item, taken } of demands) {
    if (item.type !== 'rental') continue;
    for (const booked of taken) rent += dayPrice(item, booked) * line.quantity;
    deposit += item.deposit * line.quantity;
  }
  return { sku: short?.line.sku ?? null, rent, deposit };
}
