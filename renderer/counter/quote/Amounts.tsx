// The rows of a quote, for both windows. Each row is a button that explains its term.
import { useTranslation } from 'react-i18next';
import {
  conditionalRows,
  deviceRows,
  labelOf,
  leavingLabel,
  leavingRows,
  lengthOf,
  monthRows,
  noteOf,
  oneOffRows,
  type QuoteTerm,
  type Row,
  totalLabel,
} from '#core/counter/breakdown.ts';
import type { Priced } from '#core/counter/proposal.ts';
import { useFormats } from '../../controls/language.ts';
import classes from './quote.module.css';

export type Explain = (term: QuoteTerm) => void;

interface LineProps {
  term: QuoteTerm;
  label: string;
  note?: string;
  value: string;
  look?: 'sum' | 'headline';
  onExplain: Explain;
}

function Line({ term, label, note, value, look, onExplain }: LineProps) {
  return (
    <button type="button" className={classes.line} data-look={look} data-term={term} onClick={() => onExplain(term)}>
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
      <b>{value}</b>
    </button>
  );
}

interface Props {
  priced: Priced;
  onExplain: Explain;
}

/** The few amounts that offers are compared by. Staff have the lengths in their controls already. */
export function Summary({ priced, onExplain, lengths = true }: Props & { lengths?: boolean }) {
  const { t } = useTranslation('quote');
  const { won } = useFormats();
  const { deal, figures } = priced;
  const line = (term: QuoteTerm, value: string, look?: LineProps['look'], label: string = t(`terms.${term}`)) => (
    <Line {...{ term, label, value, look, onExplain }} />
  );
  return (
    <div>
      {line('monthlyTotal', won(figures.monthlyTotal), 'headline')}
      {line('today', won(figures.today))}
      {line('firstBill', won(figures.firstBill))}
      {lengths && line('loanMonths', lengthOf(figures.loanMonths, t))}
      {lengths && line('contractMonths', lengthOf(deal.contractMonths, t))}
      {figures.exit && line('leaving', won(figures.exit.total))}
      {line('total', won(figures.total), 'sum', totalLabel(priced, t))}
    </div>
  );
}

/** How each amount comes about. */
export function Breakdown({ priced, onExplain, notes = true }: Props & { notes?: boolean }) {
  const { t } = useTranslation('quote');
  const { won } = useFormats();
  const { exit } = priced.figures;
  const sections: [string, Row[]][] = [
    [t('sections.device'), deviceRows(priced)],
    [t('sections.month'), monthRows(priced)],
    [t('sections.oneOff'), oneOffRows(priced)],
    [t('terms.conditional'), conditionalRows(priced)],
    [leavingLabel(priced, t), exit && !priced.deal.plan.prepaid ? leavingRows(exit) : []],
  ];
  return (
    <div className={classes.breakdown}>
      {sections.map(
        ([title, rows]) =>
          rows.length > 0 && (
            <section key={title}>
              <h3>{title}</h3>
              {rows.map((row, index) => (
                <Line
                  key={index}
                  term={row.term}
                  label={labelOf(row, t)}
                  note={notes || row.line ? noteOf(row, t) : undefined}
                  value={won(row.amount)}
                  look={row.sum ? 'sum' : undefined}
                  onExplain={onExplain}
                />
              ))}
            </section>
          ),
      )}
    </div>
  );
}
