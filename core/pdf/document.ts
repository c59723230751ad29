// What a PDF says, as plain data. Lengths are points (1/72 inch), and y grows downwards.

export const A4 = { width: 595.28, height: 841.89 };

export const mm = (millimetres: number) => (millimetres * 72) / 25.4;

/** `#rrggbb` */
export type Color = `#${string}`;

/** One length for all sides, `[vertical, horizontal]`, or `[top, right, bottom, left]`. */
export type Insets = number | [number, number] | [number, number, number, number];

export type Align = 'left' | 'center' | 'right';

/** Set on a document, a box, a table or a paragraph, and inherited by all that is inside. */
export interface TextStyle {
  size?: number;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  color?: Color;
  /** Figures of equal width, for columns of amounts. */
  tabular?: boolean;
  /** BCP 47. Chooses between the Korean, Chinese and Japanese forms of a Han character. */
  lang?: string;
  /** A multiple of the size. */
  lineHeight?: number;
  align?: Align;
  /** What to call this text when no font has one of its characters. Else its first words name it. */
  field?: string;
}

export interface Span extends Omit<TextStyle, 'align' | 'lineHeight'> {
  text: string;
  /** Only http, https, mailto and tel addresses become links. */
  link?: string;
}

export type Inline = string | Span | (string | Span)[];

export interface Placement {
  /** Space above, dropped at the top of a page. */
  before?: number;
  /** Space below, dropped at the foot of a page. */
  after?: number;
  /** For headings: stays on one page with the start of the next block. */
  keepWithNext?: boolean;
}

/** Wraps inside its width, whatever it holds. `\n` starts a new line. */
export interface Paragraph extends TextStyle, Placement {
  type: 'text';
  content: Inline;
}

/** Blocks, one under another. As a cell of `columns` or `table` it fills the height of its row. */
export interface Box extends TextStyle, Placement {
  type: 'box';
  content: Content;
  gap?: number;
  padding?: Insets;
  fill?: Color;
  border?: Color;
  radius?: number;
  /** Moves to the next page whole rather than break, unless it is taller than a page. */
  keepTogether?: boolean;
  /** As a cell: where the content sits in a taller row. */
  valign?: 'top' | 'middle' | 'bottom';
  /** As a cell of a table: how many columns it covers. */
  span?: number;
}

/** Points, or a share of what the fixed widths leave: `'*'`, `'2*'`. */
export type Width = number | '*' | `${number}*`;

/** Cells side by side, of equal width unless told. */
export interface Columns extends TextStyle, Placement {
  type: 'columns';
  cells: Content[];
  widths?: Width[];
  gap?: number;
  valign?: Box['valign'];
}

/** Continues over pages under its header. A row breaks only when it is too tall to move whole. */
export interface Table extends TextStyle, Placement {
  type: 'table';
  widths: Width[];
  header?: Content[];
  rows: Content[][];
  /** The alignment of each column. */
  aligns?: Align[];
  /** The header is bold on light grey unless told. */
  headerStyle?: TextStyle & Pick<Box, 'fill'>;
  /** Rules under each row (the default), round each cell, or none. */
  lines?: 'rows' | 'grid' | 'none';
  lineColor?: Color;
  padding?: Insets;
  valign?: Box['valign'];
}

export interface List extends TextStyle, Placement {
  type: 'list';
  items: Content[];
  /** Numbers the items from here. Without it they get bullets. */
  start?: number;
  gap?: number;
}

export interface Checkbox extends TextStyle, Placement {
  type: 'checkbox';
  label: Content;
  checked?: boolean;
}

export interface Rule extends Placement {
  type: 'rule';
  color?: Color;
  thickness?: number;
}

/** A JPEG or PNG. It keeps its proportions, and shrinks to fit its column and the page. */
export interface Picture extends Placement {
  type: 'image';
  bytes: Uint8Array;
  width?: number;
  maxHeight?: number;
  align?: Align;
}

export type Point = [x: number, y: number];

export type Shape =
  | { type: 'rect'; x: number; y: number; width: number; height: number; fill?: Color; stroke?: Color; radius?: number }
  | { type: 'line'; points: Point[]; stroke: Color; thickness?: number; dashed?: boolean };

/** Bars and lines. `x` and `width` run from 0 to 1 across the column; `y` and `height` are points. */
export interface Drawing extends Placement {
  type: 'drawing';
  height: number;
  shapes: Shape[];
}

export interface PageBreak {
  type: 'pageBreak';
}

export type Block = Paragraph | Box | Columns | Table | List | Checkbox | Rule | Picture | Drawing | PageBreak;

/** A string is a paragraph. Empty values are skipped, so `condition && block` works. */
export type Content = string | Block | false | null | undefined | Content[];

export interface PdfDocument extends TextStyle {
  title: string;
  lang: string;
  content: Content;
  /** 18 mm all round unless told. */
  margin?: Insets;
  /** Small print at the foot of each page, beside its number. */
  footer?: Inline;
  /** `2 / 3` at the foot of each page, unless false. */
  pageNumbers?: boolean;
}
