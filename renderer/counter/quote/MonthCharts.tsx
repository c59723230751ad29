// Drawn as bare SVG: both windows redraw it on every keystroke, and a chart library takes longer than a frame.
import { type PointerEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { costsToLeave, lengthOf } from '#core/counter/breakdown.ts';
import type { Priced } from '#core/counter/proposal.ts';
import { useFormats } from '../../controls/language.ts';
import classes from './quote.module.css';

/** An offer's place in the comparison, in the colour of its lines. */
export function SeriesMark({ index }: { index: number }) {
  return (
    <span className={classes.mark} data-series={index}>
      {index + 1}
    </span>
  );
}

/** The bill and the cost of leaving, month by month, for offers side by side. A gap keeps the others' colours. */
export function MonthCharts({ offers }: { offers: readonly (Priced | undefined)[] }) {
  const { t } = useTranslation('quote');
  const { won } = useFormats();
  const [pointedAt, setPointedAt] = useState<number>();
  const series = offers.flatMap((priced, index) => (priced ? [{ index, ...priced.figures }] : []));
  const [first] = series;
  if (!first) return null;

  const months = Math.max(...series.map(({ schedule }) => schedule.length));
  const departure = first.exit && Math.max(1, Math.round(first.totalMonths));
  const month = pointedAt ?? departure ?? 12;
  const across = (at: number) => (100 * (at - 1)) / (months - 1);
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointedAt(Math.min(months, Math.max(1, Math.round(1 + ((clientX - left) / width) * (months - 1)))));
  };

  function chart(title: string, amount: 'bill' | 'leaving') {
    const top = Math.max(1, ...series.flatMap(({ schedule }) => schedule.map((entry) => entry[amount])));
    const height = (value: number) => (100 - (92 * Math.max(0, value)) / top).toFixed(1);
    return (
      <figure className={classes.chart}>
        <figcaption>
          <b>{title}</b>
          {series.map(({ index, schedule }) => {
            const value = schedule[month - 1]?.[amount];
            return (
              <span key={index}>
                {offers.length > 1 && <SeriesMark index={index} />} {value === undefined ? '—' : won(value)}
              </span>
            );
          })}
        </figcaption>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          aria-hidden
          onPointerMove={point}
          onPointerDown={point}
          onPointerLeave={() => setPointedAt(undefined)}
        >
          <path d="M0 8H100M0 54H100" />
          {series.map(({ index, schedule }) => {
            const points = schedule
              .map((entry) => `${across(entry.month).toFixed(1)},${height(entry[amount])}`)
              .join(' ');
            return (
              <g key={index} data-series={index}>
                {series.length === 1 && <polygon points={`0,100 ${points} 100,100`} />}
                <polyline points={points} />
              </g>
            );
          })}
          <line x1={across(month)} x2={across(month)} y1={0} y2={100} />
        </svg>
        <div className={classes.axis}>
          {across(month) > 25 && <span>{lengthOf(1, t)}</span>}
          <span style={{ left: `${across(month)}%`, translate: `-${across(month)}%` }}>
            {month === departure && `${t('chart.departure')} · `}
            {lengthOf(month, t)}
          </span>
          {across(month) < 70 && <span style={{ right: 0 }}>{lengthOf(months, t)}</span>}
        </div>
      </figure>
    );
  }

  return (
    <div className={classes.charts}>
      {chart(t('chart.bill'), 'bill')}
      {offers.some((priced) => priced && costsToLeave(priced)) && chart(t('terms.leaving'), 'leaving')}
    </div>
  );
}
