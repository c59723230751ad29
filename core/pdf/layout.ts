// Measures a document's blocks and deals them into pages.
import { Refusal } from '../refusal.ts';
import { columns, text } from './blocks.ts';
import type { Block, Box, Checkbox, Columns, Content, Drawing, Insets, List } from './document.ts';
import type { PdfDocument, Picture, Point, Table, Width } from './document.ts';
import { A4, mm } from './document.ts';
import { ALIGNMENT, type Cell, type Frame, horizontal, type Mark, PAGE_BREAK, type Sides } from './frames.ts';
import { paragraph, row, stack } from './frames.ts';
import { imageSize } from './image-size.ts';
import { breakLines, inherit, type Style } from './lines.ts';

export const BODY: Style = { size: 10, lineHeight: 1.45, color: '#1a1d23', align: 'left' };
const RULE = '#d3d7de';
const NO_PADDING: Sides = [0, 0, 0, 0];

/** What a block is measured in. */
interface Setting {
  width: number;
  style: Style;
  pageHeight: number;
  fonts: string[];
}

function sides(insets: Insets): Sides {
  if (typeof insets === 'number') return [insets, insets, insets, insets];
  return insets.length === 2 ? [insets[0], insets[1], insets[0], insets[1]] : insets;
}

/** Fixed widths shrink together where they would leave the shared columns no room. */
function resolveWidths(widths: Width[], total: number): number[] {
  const shares = widths.map((width) => (typeof width === 'number' ? 0 : Number.parseFloat(width) || 1));
  const shared = shares.reduce((sum, share) => sum + share, 0);
  const fixed = widths.reduce<number>((sum, width) => sum + (typeof width === 'number' ? width : 0), 0);
  const scale = Math.min(1, (total * (shared > 0 ? 0.9 : 1)) / fixed);
  return widths.map((width, index) =>
    typeof width === 'number' ? width * scale : ((total - fixed * scale) * shares[index]!) / shared,
  );
}

function measureAll(content: Content, setting: Setting, into: Frame[] = []): Frame[] {
  if (Array.isArray(content)) {
    for (const item of content) measureAll(item, setting, into);
  } else if (content) {
    const block = typeof content === 'string' ? text(content) : content;
    const frame = measure(block, setting);
    if (block.type !== 'pageBreak') {
      frame.before = block.before;
      frame.after = block.after;
      frame.keepWithNext = block.keepWithNext;
    }
    into.push(frame);
  }
  return into;
}

function measure(block: Block, setting: Setting): Frame {
  const { width } = setting;
  switch (block.type) {
    case 'text': {
      const style = inherit(setting.style, block);
      return paragraph(breakLines(block.content, width, style, setting.fonts), width, style);
    }
    case 'box':
      return row([measureCell(block, 0, setting)], block.keepTogether ? setting.pageHeight : 0);
    case 'columns':
      return measureColumns(block, styled(setting, block));
    case 'table':
      return measureTable(block, styled(setting, block));
    case 'list':
      return measureList(block, styled(setting, block));
    case 'checkbox':
      return measureCheckbox(block, styled(setting, block));
    case 'rule': {
      const { color = RULE, thickness = 0.5 } = block;
      return {
        height: thickness,
        draw: (page, x, y) => page.push(horizontal(x, y + thickness / 2, width, color, thickness)),
      };
    }
    case 'image':
      return measurePicture(block, setting);
    case 'drawing':
      return measureDrawing(block, width);
    case 'pageBreak':
      return PAGE_BREAK;
  }
}

const styled = (setting: Setting, own: Partial<Style>): Setting => ({ ...setting, style: inherit(setting.style, own) });

function boxOf(content: Content): Box {
  const isBox = content && typeof content === 'object' && !Array.isArray(content) && content.type === 'box';
  return isBox ? content : { type: 'box', content };
}

function measureCell(box: Box, x: number, setting: Setting, defaults: Partial<Cell> = {}): Cell {
  const padding = box.padding === undefined ? (defaults.padding ?? NO_PADDING) : sides(box.padding);
  const inside = { ...setting, width: setting.width - padding[1] - padding[3], style: inherit(setting.style, box) };
  return {
    x,
    width: setting.width,
    padding,
    content: stack(measureAll(box.content, inside), box.gap),
    fill: box.fill ?? defaults.fill,
    border: box.border ?? defaults.border,
    radius: box.radius,
    valign: box.valign ?? defaults.valign,
    underline: defaults.underline,
  };
}

function measureColumns({ cells, widths, gap = 0, valign }: Columns, setting: Setting): Frame {
  const asked = cells.map((_, index) => widths?.[index] ?? '*');
  let x = 0;
  return row(
    resolveWidths(asked, setting.width - gap * (cells.length - 1)).map((width, index) => {
      const cell = measureCell(boxOf(cells[index]), x, { ...setting, width }, { valign });
      x += width + gap;
      return cell;
    }),
  );
}

function measureTable(table: Table, setting: Setting): Frame {
  const { lines = 'rows', lineColor = RULE, headerStyle } = table;
  const edges = [0];
  for (const width of resolveWidths(table.widths, setting.width)) edges.push(edges.at(-1)! + width);
  const look: Partial<Cell> = {
    padding: sides(table.padding ?? [4, 6]),
    valign: table.valign,
    border: lines === 'grid' ? lineColor : undefined,
    underline: lines === 'rows' ? lineColor : undefined,
  };

  function measureRow(contents: Content[], defaults: Partial<Cell>, own: Partial<Style> = {}): Frame {
    if (contents.length > table.widths.length) throw new RangeError('A row has more cells than its table has columns');
    const cells: Cell[] = [];
    for (let column = 0; column < table.widths.length;) {
      const box = boxOf(contents[cells.length]);
      const end = Math.min(column + (box.span ?? 1), table.widths.length);
      const style = inherit(setting.style, { align: table.aligns?.[column], ...own });
      cells.push(
        measureCell(box, edges[column]!, { ...setting, style, width: edges[end]! - edges[column]! }, defaults),
      );
      column = end;
    }
    return row(cells, setting.pageHeight / 5);
  }

  const rows = table.rows.map((contents) => measureRow(contents, look));
  if (!table.header) return stack(rows);
  const header = measureRow(
    table.header,
    { ...look, fill: headerStyle?.fill ?? '#f2f4f6' },
    { bold: true, ...headerStyle },
  );
  header.keepWithNext = true;
  return stack([header, ...rows], 0, header.height < setting.pageHeight / 4 ? header : undefined);
}

function measureList({ items, start, gap = 1.5 }: List, setting: Setting): Frame {
  const digits = start === undefined ? 0 : String(start + items.length - 1).length;
  const widths: Width[] = [setting.style.size * (1 + 0.65 * digits), '*'];
  const marker = (index: number) => (start === undefined ? '•' : `${start + index}.`);
  return stack(
    items.map((item, index) =>
      measureColumns(columns([text(marker(index), { align: 'left' }), item], { widths }), setting),
    ),
    gap,
  );
}

/** No bundled font has ☐ or ☑, so they are drawn. */
function measureCheckbox({ label, checked }: Checkbox, setting: Setting): Frame {
  const { size, lineHeight, color } = setting.style;
  const side = size * 0.9;
  const indent = size * 1.5;
  const square: Frame = {
    height: size * lineHeight,
    draw(page, x, top) {
      const y = top + (size * lineHeight - side) / 2;
      const at = (across: number, down: number): Point => [x + side * across, y + side * down];
      page.push({ type: 'rect', x, y, width: side, height: side, stroke: color, radius: 1 });
      if (checked)
        page.push({
          type: 'line',
          points: [at(0.2, 0.52), at(0.42, 0.75), at(0.8, 0.27)],
          stroke: color,
          thickness: 1.1,
        });
    },
  };
  return row([
    { x: 0, width: indent, padding: NO_PADDING, content: square },
    measureCell(boxOf(label), indent, { ...setting, width: setting.width - indent }),
  ]);
}

function measurePicture(picture: Picture, setting: Setting): Frame {
  const pixels = imageSize(picture.bytes);
  const proportion = pixels.height / pixels.width;
  // A little under a page, to leave room for the heading or padding round it.
  const tallest = Math.min(picture.maxHeight ?? Infinity, setting.pageHeight * 0.7);
  const width = Math.min(picture.width ?? pixels.width * 0.75, setting.width, tallest / proportion);
  const height = width * proportion;
  const indent = (setting.width - width) * ALIGNMENT[picture.align ?? setting.style.align];
  return {
    height,
    draw: (page, x, y) => page.push({ type: 'image', bytes: picture.bytes, x: x + indent, y, width, height }),
  };
}

function measureDrawing({ height, shapes }: Drawing, width: number): Frame {
  return {
    height,
    draw(page, left, top) {
      for (const shape of shapes) {
        page.push(
          shape.type === 'rect'
            ? { ...shape, x: left + shape.x * width, y: top + shape.y, width: shape.width * width }
            : { ...shape, points: shape.points.map(([x, y]) => [left + x * width, top + y]) },
        );
      }
    },
  };
}

/** The marks of each page. */
export function layOut(document: PdfDocument, fonts: string[] = []): Mark[][] {
  const [top, right, bottom, left] = sides(document.margin ?? mm(18));
  const width = A4.width - left - right;
  const base: Setting = { width, style: inherit(BODY, document), pageHeight: A4.height - top - bottom, fonts };

  const smallPrint = styled(base, { size: 7.5, lineHeight: 1.3, color: '#6b7280', align: 'left' });
  const footer = (number: string) =>
    measure(
      columns([text(document.footer ?? ''), text(number, { align: 'right' })], { widths: ['*', 50] }),
      smallPrint,
    );
  const footerHeight = footer('').height;
  // The footer sits in the margin, clear of what printers cannot reach; a long one takes room from the page.
  const footerTop = A4.height - Math.max(mm(8), bottom - 14 - footerHeight) - footerHeight;
  const room = Math.min(base.pageHeight, footerTop - 6 - top);

  const frames: Frame[] = [];
  let rest = stack(measureAll(document.content, { ...base, pageHeight: room }));
  while (rest.height > room) {
    const parts = rest.split?.(room, false) ?? rest.split?.(room, true);
    if (!parts) throw new Refusal('pdf.tooTall');
    frames.push(parts[0]);
    rest = parts[1];
  }
  if (rest.height > 0 || frames.length === 0) frames.push(rest);

  return frames.map((frame, index) => {
    const page: Mark[] = [];
    frame.draw(page, left, top);
    footer(document.pageNumbers === false ? '' : `${index + 1} / ${frames.length}`).draw(page, left, footerTop);
    return page;
  });
}
