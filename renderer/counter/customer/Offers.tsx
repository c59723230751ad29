import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { benefitOf, cautionsOf, type QuoteTerm, subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { cheapestOf } from '#core/counter/proposal.ts';
import type { CustomerView } from '#core/customer-view.ts';
import { Breakdown, Summary } from '../quote/Amounts.tsx';
import { Explanation } from '../quote/Explanation.tsx';
import { MonthCharts, SeriesMark } from '../quote/MonthCharts.tsx';
import classes from './customer.module.css';

/** Several offers are compared by a few amounts. One alone is shown with how they come about. */
export function Offers({ view: { offers, explain } }: { view: CustomerView & { type: 'offers' } }) {
  const { t } = useTranslation('quote');
  // The customer's own taps count until staff open another explanation.
  const [tapped, setTapped] = useState<{ term?: QuoteTerm; over?: QuoteTerm }>({});
  if (tapped.over !== explain) setTapped({ term: explain, over: explain });
  const setTerm = (term?: QuoteTerm) => setTapped({ term, over: explain });
  const cheapest = cheapestOf(offers);
  const only = offers.length === 1 ? offers[0] : undefined;

  return (
    <div className={classes.screen}>
      <h1 className={classes.unseen}>{t('title')}</h1>
      <div className={classes.offers} data-count={offers.length}>
        {offers.map((priced, index) =>
          priced ? (
            <section key={index} className={classes.card} data-best={index === cheapest || undefined}>
              {index === cheapest && <strong className={classes.ribbon}>{t('screen.cheapest')}</strong>}
              <h2>
                {!only && <SeriesMark index={index} />} {titleOf(priced.offer, t)}
              </h2>
              <p>
                <b>{benefitOf(priced, t)}</b> · {subtitleOf(priced.offer, t)}
              </p>
              <div>
                <Summary priced={priced} onExplain={setTerm} />
                {cautionsOf(priced, t).map((caution) => (
                  <em key={caution}>{caution}</em>
                ))}
              </div>
            </section>
          ) : (
            <div key={index} className={classes.card} />
          ),
        )}
        {only && (
          <div className={classes.detail}>
            <Breakdown priced={only} notes={false} onExplain={setTerm} />
          </div>
        )}
      </div>
      {!only?.deal.plan.prepaid && <MonthCharts offers={offers} />}
      <p className={classes.hint}>{only?.deal.plan.prepaid ? t('explain.prepaid') : t('screen.tapHint')}</p>
      <Explanation large term={tapped.term} onClose={() => setTerm()} />
    </div>
  );
}
