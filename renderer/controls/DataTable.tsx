import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import classes from './controls.module.css';

export interface Column<Item> {
  title: string;
  /** A grid track, such as `120px` or `2fr`. One share of what is left unless told. */
  width?: string;
  align?: 'end';
  cell(item: Item): ReactNode;
}

interface Props<Item> {
  label: string;
  items: readonly Item[];
  columns: Column<Item>[];
  keyOf(item: Item): string;
  /** On a click, or Enter. */
  onOpen?(item: Item): void;
  /** When the last rows come into view, to load more. */
  onEnd?(): void;
  rowHeight?: number;
  empty?: ReactNode;
}

/** Scrolling draws only the rows that come into view. */
const Cells = memo(function Cells({ item, columns }: { item: unknown; columns: Column<unknown>[] }) {
  return columns.map(({ title, align, cell }) => (
    <div key={title} role="gridcell" data-align={align}>
      {cell(item)}
    </div>
  ));
});

/** A list of any length that draws only the rows in view. It fills a flex column; arrows and Enter work in it. */
export function DataTable<Item>({ label, items, columns, keyOf, onOpen, onEnd, rowHeight = 44, empty }: Props<Item>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [moved, setMoved] = useState(0);
  const current = Math.min(moved, items.length - 1);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
    scrollPaddingEnd: rowHeight,
  });
  const visible = rows.getVirtualItems();
  const nearEnd = items.length > 0 && visible.at(-1)?.index === items.length - 1;
  const loadMore = useEffectEvent(() => onEnd?.());
  useEffect(() => void (nearEnd && loadMore()), [nearEnd, items.length]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const item = items[current];
    if (event.key === 'Enter' && item) return onOpen?.(item);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(items.length - 1, current + step));
    setMoved(next);
    rows.scrollToIndex(next);
  }

  if (items.length === 0 && empty) return empty;
  const track = ({ width = '1fr' }: Column<Item>) => (width.endsWith('fr') ? `minmax(90px, ${width})` : width);
  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={items.length + 1}
      aria-activedescendant={visible.some(({ index }) => index === current) ? `${id}${current}` : undefined}
      className={classes.table}
      style={{ '--tracks': columns.map(track).join(' '), '--row-height': `${rowHeight}px` } as CSSProperties}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1} className={classes.head}>
        {columns.map(({ title, align }) => (
          <div key={title} role="columnheader" data-align={align}>
            {title}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: rows.getTotalSize(), paddingTop: visible[0]?.start }}>
        {visible.map(({ index }) => {
          const item = items[index] as Item;
          return (
            <div
              key={keyOf(item)}
              id={`${id}${index}`}
              role="row"
              aria-rowindex={index + 2}
              className={classes.row}
              data-current={index === current || undefined}
              data-opens={onOpen && ''}
              onClick={({ target }) => {
                setMoved(index);
                if (!(target as Element).closest('button, a, input, label')) onOpen?.(item);
              }}
            >
              <Cells item={item} columns={columns} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
