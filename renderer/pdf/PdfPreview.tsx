import { Loader } from '@mantine/core';
import { useDebouncedValue, useElementSize, useIntersection } from '@mantine/hooks';
import type { PDFPageProxy } from 'pdfjs-dist';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Refusal } from '#core/refusal.ts';
import type { OpenPdf } from './reader.ts';
import classes from './pdf.module.css';

export interface PageSize {
  width: number;
  height: number;
}

interface Props {
  /** While there are none, the last pages stay, dimmed. */
  bytes: Uint8Array | null | undefined;
  /** Drawn over each page. Its size is in points. */
  overlay?(page: number, size: PageSize): ReactNode;
}

/** The last file that could be opened. The one before it is closed only once this one has taken its place. */
function useOpenPdf(bytes: Props['bytes']): OpenPdf | undefined {
  const [pdf, setPdf] = useState<OpenPdf>();
  useEffect(() => {
    if (!bytes) return;
    let wanted = true;
    void import('./reader.ts')
      .then(({ openPdf }) => openPdf(bytes))
      .then(
        (opened) => (wanted ? setPdf(opened) : opened.close()),
        (cause: unknown) =>
          setPdf(() => {
            throw new Refusal('pdf.unreadable', {}, { cause });
          }),
      );
    return () => void (wanted = false);
  }, [bytes]);
  useEffect(() => () => pdf?.close(), [pdf]);
  return pdf;
}

interface SheetProps extends Pick<Props, 'overlay'> {
  page: PDFPageProxy;
  count: number;
  pixels: number;
  scroller: HTMLElement | null;
}

/** A page is drawn out of sight and then swapped in, so the preview neither flickers nor moves as one types. */
function Sheet({ page, count, pixels, scroller, overlay }: SheetProps) {
  const { t } = useTranslation('pdf');
  const holder = useRef<HTMLDivElement>(null);
  const { ref, entry } = useIntersection({ root: scroller, rootMargin: '100% 0px' });
  const near = entry?.isIntersecting ?? page.pageNumber === 1;
  const [drawn, setDrawn] = useState<{ page: PDFPageProxy; text: string }>();
  useEffect(() => {
    if (!near) return holder.current?.replaceChildren();
    let wanted = true;
    void import('./reader.ts')
      .then(({ drawPage, textOf }) => Promise.all([drawPage(page, pixels), textOf(page)]))
      .then(
        ([canvas, text]) => {
          if (!wanted) return;
          holder.current?.replaceChildren(canvas);
          setDrawn({ page, text });
        },
        // Closing a file interrupts the drawing of its pages.
        (error: unknown) => wanted && Promise.reject(error),
      );
    return () => void (wanted = false);
  }, [page, pixels, near]);

  const { width, height } = page.getViewport({ scale: 1 });
  return (
    <div
      ref={ref}
      className={classes.sheet}
      style={{ aspectRatio: width / height }}
      aria-busy={near && drawn?.page !== page}
    >
      <div
        ref={holder}
        role="img"
        aria-label={t('page', { page: page.pageNumber, pages: count })}
        aria-description={drawn?.text}
      />
      {overlay?.(page.pageNumber - 1, { width, height })}
    </div>
  );
}

/** The pages of a PDF, in a pane that fills a flex column and keeps its scroll position when the file changes. */
export function PdfPreview({ bytes, overlay }: Props) {
  const { t } = useTranslation();
  const pdf = useOpenPdf(bytes);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const { ref, width } = useElementSize();
  const [settled] = useDebouncedValue(width, 150, { leading: true });
  // Twice the screen's pixels: small Hangul is blurred at less.
  const pixels = Math.round((settled || width) * Math.max(2, devicePixelRatio));
  return (
    <div
      ref={setScroller}
      className={classes.pane}
      role="group"
      tabIndex={0}
      aria-label={t('preview')}
      aria-busy={!pdf && bytes !== null}
    >
      <div ref={ref} className={classes.sheets} data-stale={!bytes || undefined}>
        {!pdf && bytes !== null && <Loader size="sm" mx="auto" my="xl" />}
        {pixels > 0 &&
          pdf?.pages.map((page, _, { length }) => (
            <Sheet
              key={page.pageNumber}
              page={page}
              count={length}
              pixels={pixels}
              scroller={scroller}
              overlay={overlay}
            />
          ))}
      </div>
    </div>
  );
}
