// Shorthand for writing a document.
import type {
  Box,
  Checkbox,
  Columns,
  Content,
  Drawing,
  Inline,
  List,
  PageBreak,
  Paragraph,
  Picture,
  Rule,
  Shape,
  Table,
} from './document.ts';

type Options<Block, Given extends keyof Block = never> = Omit<Block, 'type' | Given>;

export function text(content: Inline, options?: Options<Paragraph, 'content'>): Paragraph {
  return { type: 'text', content, ...options };
}

export function box(content: Content, options?: Options<Box, 'content'>): Box {
  return { type: 'box', content, ...options };
}

export function columns(cells: Content[], options?: Options<Columns, 'cells'>): Columns {
  return { type: 'columns', cells, ...options };
}

export function table(options: Options<Table>): Table {
  return { type: 'table', ...options };
}

export function list(items: Content[], options?: Options<List, 'items'>): List {
  return { type: 'list', items, ...options };
}

export function checkbox(label: Content, options?: Options<Checkbox, 'label'>): Checkbox {
  return { type: 'checkbox', label, ...options };
}

export function rule(options?: Options<Rule>): Rule {
  return { type: 'rule', ...options };
}

export function image(bytes: Uint8Array, options?: Options<Picture, 'bytes'>): Picture {
  return { type: 'image', bytes, ...options };
}

export function drawing(height: number, shapes: Shape[], options?: Options<Drawing, 'height' | 'shapes'>): Drawing {
  return { type: 'drawing', height, shapes, ...options };
}

export const pageBreak: PageBreak = { type: 'pageBreak' };
