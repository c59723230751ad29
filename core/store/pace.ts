/** A transaction of long work should take about this long, since the desk's other writers wait for it. */
const TURN_MS = 150;
const SIZE = { first: 200, least: 10, most: 2000 };

/** Says how many records long work should take on next, from how long the last ones took. */
export class Pace {
  size = SIZE.first;

  took(records: number, ms: number): void {
    const fitting = Math.round((records * TURN_MS) / ms);
    this.size = Math.max(SIZE.least, Math.min(fitting, this.size * 4, SIZE.most));
  }
}
