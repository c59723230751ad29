import { MINUTE } from '../calendar.ts';

const FREE_TRIES = 4;
const FIRST_WAIT = 5000;
const LONGEST_WAIT = 15 * MINUTE;

export interface Failures {
  count: number;
  lastAt: number;
}

/** How many milliseconds must pass before the next try. The wait doubles with each failure past the free ones. */
export function waitAfter({ count, lastAt }: Failures, now: number): number {
  if (count <= FREE_TRIES) return 0;
  const wait = Math.min(FIRST_WAIT * 2 ** (count - FREE_TRIES - 1), LONGEST_WAIT);
  // A clock that was put back a year must not shut anyone out for a year.
  return Math.max(0, wait - Math.abs(now - lastAt));
}
