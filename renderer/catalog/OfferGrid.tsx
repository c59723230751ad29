import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ClipboardEvent, type CSSProperties, type KeyboardEvent, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { GridRow } from '#core/catalog/grid.ts';
import { GRID_PAGE } from '#core/catalog/offer.ts';
import { Refusal } from '#core/refusal.ts';
import { useFormats } from '../controls/language.ts';
import { showFailure } from '../controls/notify.tsx';
import { call, type Input, queryFor } from '../controls/operations.ts';
import { type Amount, AMOUNTS, type TypedCell, useGridEdits } from './grid-edits.ts';
import { useLabels } from './labels.ts';
import table from '../controls/controls.module.css';
import classes from './catalog.module.css';

type Filter = Omit<Input<'catalog.grid'>, 'page'>;

interface Props {
  filter: Filter;
  total: number;
  editable: boolean;
  onOpen(row: GridRow): void;
}

const ROW_HEIGHT = 36;
const NAMES = {
  carrier: '80px',
  model: 'minmax(130px, 1.3fr)',
  plan: 'minmax(110px, 1fr)',
  signup: '116px',
  source: 'minmax(80px, 0.7fr)',
};
const NAME_FIELDS = Object.keys(NAMES) as (keyof typeof NAMES)[];
const STEPS: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};
const within = (value: number, length: number) => Math.max(0, Math.min(length - 1, value));

/** The two pages around the rows in view. Each keeps its last answer while the next is on its way. */
function useRows(filter: Filter, firstInView: number) {
  const page = Math.floor(firstInView / GRID_PAGE);
  const usePage = (number: number) =>
    useQuery({
      ...queryFor('catalog.grid', { ...filter, page: number }),
      placeholderData: keepPreviousData,
      throwOnError: true,
    }).data;
  const pages = [usePage(page + (page % 2)), usePage(page + 1 - (page % 2))];
  return (index: number) => pages.find((each) => each?.page === Math.floor(index / GRID_PAGE))?.rows[index % GRID_PAGE];
}

/** Amounts are edited in place, as in a spreadsheet. A name opens the whole offer. */
export function OfferGrid({ filter, total, editable, onOpen }: Props) {
  const { t } = useTranslation('catalog');
  const labels = useLabels();
  const { number } = useFormats();
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const amounts = AMOUNTS.filter((field) => editable || field !== 'rebate');
  const fields = [...NAME_FIELDS, ...amounts];
  const [moved, setMoved] = useState({ row: 0, column: 0 });
  // The offer is held with the text, so that a change arriving meanwhile cannot put the text on another row.
  const [typing, setTyping] = useState<TypedCell>();
  const edits = useGridEdits();
  const rows = useVirtualizer({
    count: total,
    getScrollElement: () => grid.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    scrollPaddingEnd: 2 * ROW_HEIGHT,
  });
  const inView = rows.getVirtualItems();
  const rowAt = useRows(filter, inView[0]?.index ?? 0);
  const at = { row: within(moved.row, total), column: moved.column };
  const amountAt = (column: number): Amount | undefined => amounts[column - NAME_FIELDS.length];

  function step(down: number, across: number) {
    const next = { row: within(at.row + down, total), column: within(at.column + across, fields.length) };
    setMoved(next);
    rows.scrollToIndex(next.row);
  }

  function edit(text?: string) {
    const [row, field] = [rowAt(at.row), amountAt(at.column)];
    if (!editable || !row) return;
    if (field) setTyping({ row, field, text: text ?? String(row[field] ?? '') });
    else if (text === undefined) onOpen(row);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const { key, code, ctrlKey, metaKey, shiftKey } = event;
    const [row, field, move] = [rowAt(at.row), amountAt(at.column), STEPS[key]];
    if (typing) {
      const leaving =
        key === 'Tab' ? [0, shiftKey ? -1 : 1] : key === 'Enter' ? [1, 0] : /^Arrow(Up|Down)$/.test(key) && move;
      if (!leaving && key !== 'Escape') return;
      if (!leaving || edits.save([typing])) {
        // The field goes first, so that losing the focus does not save it again.
        flushSync(() => setTyping(undefined));
        grid.current?.focus();
        if (leaving) step(leaving[0] ?? 0, leaving[1] ?? 0);
      }
    } else if (ctrlKey || metaKey) {
      if (code !== 'KeyZ') return;
      edits.undo();
    } else if (move) step(...move);
    else if (key === 'Enter') edit();
    else if (/^[\d-]$/.test(key)) edit(key);
    else if (key === 'Delete' && editable && row && field) edits.save([{ row, field, text: '' }]);
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent) {
    const block = event.clipboardData
      .getData('text/plain')
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((line) => line.split('\t'));
    const fits =
      block.length <= GRID_PAGE * 10 &&
      block.every((line) => amountAt(at.column) && amountAt(at.column + line.length - 1));
    // Anything else is a whole sheet, which the page hands to the import.
    if (typing || !editable || !fits) return;
    event.preventDefault();
    if (at.row + block.length > total) return showFailure(new Refusal('catalog.pasteTooLong'));
    const firstPage = Math.floor(at.row / GRID_PAGE);
    const pages = Array.from({ length: Math.ceil(block.length / GRID_PAGE) + 1 }, (_, index) =>
      call('catalog.grid', { ...filter, page: firstPage + index }),
    );
    void Promise.all(pages).then((answers) => {
      const targets = answers
        .flatMap((answer) => answer.rows)
        .slice(at.row % GRID_PAGE, (at.row % GRID_PAGE) + block.length);
      edits.save(
        targets.flatMap((row, down) =>
          (block[down] ?? []).map((text, across) => ({ row, field: amountAt(at.column + across) as Amount, text })),
        ),
      );
    }, showFailure);
  }

  function textOf(row: GridRow, field: (typeof fields)[number]): string {
    if (field === 'model') return labels.device(row);
    if (field === 'signup') return t(`signups.${row.signup}`);
    if (field === 'source') return labels.source(row.source);
    const value = row[field];
    return typeof value === 'number' ? number(value) : (value ?? '—');
  }

  const tracks = [...Object.values(NAMES), ...amounts.map(() => '96px')].join(' ');
  return (
    <div
      ref={grid}
      role="grid"
      tabIndex={0}
      aria-label={t('tabs.offers')}
      aria-rowcount={total + 1}
      aria-readonly={!editable}
      aria-activedescendant={inView.some(({ index }) => index === at.row) ? `${id}${at.row}-${at.column}` : undefined}
      className={`${table.table} ${classes.grid}`}
      style={{ '--tracks': tracks, '--row-height': `${ROW_HEIGHT}px` } as CSSProperties}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    >
      <div role="row" aria-rowindex={1} className={table.head}>
        {fields.map((field, column) => (
          <div key={field} role="columnheader" data-align={amountAt(column) && 'end'}>
            {field === 'source' ? t('source') : t(`fields.${field}`)}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: rows.getTotalSize(), paddingTop: inView[0]?.start }}>
        {inView.map(({ index }) => {
          const row = rowAt(index);
          return (
            <div key={index} role="row" aria-rowindex={index + 2} className={table.row}>
              {fields.map((field, column) => {
                const isCurrent = index === at.row && column === at.column;
                return (
                  <div
                    key={field}
                    id={`${id}${index}-${column}`}
                    role="gridcell"
                    aria-selected={isCurrent}
                    data-align={amountAt(column) && 'end'}
                    data-quiet={field === 'source' || row?.[field] === null || undefined}
                    onClick={() => setMoved({ row: index, column })}
                    onDoubleClick={() => typing || edit()}
                  >
                    {isCurrent && typing ? (
                      <input
                        autoFocus
                        aria-label={`${t(`fields.${typing.field}`)}: ${labels.offer(typing.row)}`}
                        value={typing.text}
                        onChange={(event) => setTyping({ ...typing, text: event.currentTarget.value })}
                        onBlur={() => {
                          edits.save([typing]);
                          setTyping(undefined);
                        }}
                      />
                    ) : (
                      row && textOf(row, field)
                    )}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
