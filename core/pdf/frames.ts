// Measured content, and how it divides between pages.
import type { Box, Color, Placement, Point } from './document.ts';
import type { Line, Run, Style } from './lines.ts';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Something drawn at its place on a page. The `y` of text is its baseline. */
export type Mark =
  | { type: 'text'; x: number; y: number; run: Run }
  | ({ type: 'rect'; fill?: Color; stroke?: Color; radius?: number } & Area)
  | { type: 'line'; points: Point[]; stroke: Color; thickness?: number; dashed?: boolean }
  | ({ type: 'image'; bytes: Uint8Array } & Area);

export interface Frame extends Placement {
  height: number;
  draw(page: Mark[], x: number, y: number): void;
  /** A part no taller than `room`, and the rest. `forced` waives the wishes to keep things together. */
  split?(room: number, forced: boolean): [head: Frame, tail: Frame] | undefined;
}

const EMPTY: Frame = { height: 0, draw() {} };

/** Taller than any page, so that whatever holds it is split there. */
export const PAGE_BREAK: Frame = { height: 1e7, draw() {}, split: () => [EMPTY, EMPTY] };

/** From the middle of a line down to its baseline, as a share of the size. */
const BASELINE = 0.355;

export const ALIGNMENT = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

export function paragraph(lines: Line[], width: number, style: Style): Frame {
  const heightOf = (line: Line) => line.size * style.lineHeight;
  return {
    height: lines.reduce((sum, line) => sum + heightOf(line), 0),
    draw(page, left, top) {
      for (const line of lines) {
        const y = top + heightOf(line) / 2 + line.size * BASELINE;
        let x = left + (width - line.width) * ALIGNMENT[style.align];
        for (const run of line.runs) {
          page.push({ type: 'text', x, y, run });
          x += run.width;
        }
        top += heightOf(line);
      }
    },
    split(room, forced) {
      let count = lines.findIndex((line) => (room -= heightOf(line)) < 0);
      // No line is left alone at the foot or the top of a page.
      const least = forced ? 1 : 2;
      count = Math.min(count, lines.length - least);
      if (count < least) return undefined;
      return [paragraph(lines.slice(0, count), width, style), paragraph(lines.slice(count), width, style)];
    },
  };
}

/** Frames one under another. A `header` is set again above each continuation. */
export function stack(frames: Frame[], gap = 0, header?: Frame): Frame {
  const tops: number[] = [];
  let height = 0;
  frames.forEach((frame, index) => {
    if (index > 0) height += gap + Math.max(frames[index - 1]!.after ?? 0, frame.before ?? 0);
    tops.push(height);
    height += frame.height;
  });
  const divide = (head: Frame[], tail: Frame[]): [Frame, Frame] => {
    const rest = tail.filter((frame) => frame !== EMPTY);
    return [stack(head, gap), stack(header ? [header, ...rest] : rest, gap, header)];
  };
  return {
    height,
    draw(page, x, y) {
      frames.forEach((frame, index) => frame.draw(page, x, y + tops[index]!));
    },
    split(room, forced) {
      const overflow = frames.findIndex((frame, index) => tops[index]! + frame.height > room);
      const least = header ? 2 : 1;
      for (let at = overflow; at >= 0; at--) {
        const frame = frames[at]!;
        const parts = at === overflow && at >= least - 1 && frame.split?.(room - tops[at]!, forced);
        if (parts) {
          if (parts[1] !== EMPTY) parts[1] = { ...parts[1], after: frame.after, keepWithNext: frame.keepWithNext };
          return divide([...frames.slice(0, at), parts[0]], [parts[1], ...frames.slice(at + 1)]);
        }
        if (at >= least && (forced || !frames[at - 1]!.keepWithNext))
          return divide(frames.slice(0, at), frames.slice(at));
      }
      return undefined;
    },
  };
}

export type Sides = [top: number, right: number, bottom: number, left: number];

export interface Cell extends Pick<Box, 'fill' | 'border' | 'radius' | 'valign'> {
  x: number;
  width: number;
  padding: Sides;
  content: Frame;
  /** The colour of a rule along its foot. */
  underline?: Color;
}

const paddingOf = ({ padding }: Cell) => padding[0] + padding[2];

/** Cells side by side, all as tall as the tallest. It stays whole up to the height `wholeUpTo`. */
export function row(cells: Cell[], wholeUpTo = 0): Frame {
  const height = cells.reduce((tallest, cell) => Math.max(tallest, cell.content.height + paddingOf(cell)), 0);
  return {
    height,
    draw(page, left, y) {
      for (const cell of cells) {
        const { width, fill, border, radius, underline, padding, content } = cell;
        const x = left + cell.x;
        if (fill ?? border) page.push({ type: 'rect', x, y, width, height, fill, stroke: border, radius });
        if (underline) page.push(horizontal(x, y + height, width, underline));
        const spare = height - content.height - paddingOf(cell);
        content.draw(page, x + padding[3], y + padding[0] + spare * ALIGNMENT[cell.valign ?? 'top']);
      }
    },
    split(room, forced) {
      if (height <= wholeUpTo && !forced) return undefined;
      const heads: Cell[] = [];
      const tails: Cell[] = [];
      for (const cell of cells) {
        const inside = room - paddingOf(cell);
        const parts = cell.content.height <= inside ? [cell.content, EMPTY] : cell.content.split?.(inside, forced);
        if (!parts || inside < 0) return undefined;
        heads.push({ ...cell, content: parts[0]! });
        tails.push({ ...cell, content: parts[1]! });
      }
      return [row(heads), row(tails)];
    },
  };
}

export function horizontal(
  x: number,
  y: number,
  width: number,
  stroke: Color,
  thickness?: number,
): Mark & { type: 'line' } {
  const from: Point = [x, y];
  return { type: 'line', points: [from, [x + width, y]], stroke, thickness };
}
