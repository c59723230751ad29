import { useTranslation } from 'react-i18next';
import type { CustomerView } from '#core/customer-view.ts';
import { VerdictBadge } from '../Verdict.tsx';
import classes from './customer.module.css';

export function Findings({ view: { findings } }: { view: CustomerView & { type: 'eligibility' } }) {
  const { t } = useTranslation('quote');
  return (
    <div className={classes.screen}>
      <h1>{t('screen.options')}</h1>
      <div className={classes.findings}>
        {findings.map(({ services, carriers, verdict, reasons, fallbacks, bring }, index) => (
          <section key={index} className={classes.card}>
            <VerdictBadge verdict={verdict} fz="1em" h="2em" px="0.7em" />
            <h2>{services.map((service) => t(`services.${service}`)).join(' · ')}</h2>
            {carriers.length > 0 && <b>{carriers.join(', ')}</b>}
            <p>{reasons.join(' ')}</p>
            {fallbacks.map((fallback) => (
              <strong key={fallback}>{t(`fallbacks.${fallback}`)}</strong>
            ))}
            {bring.length > 0 && <h3>{t('bring')}</h3>}
            <ul>
              {bring.map((paper) => (
                <li key={paper}>{t(`papers.${paper}`)}</li>
              ))}
            </ul>
          </section>
        ))}
      </div>
      <p className={classes.hint}>{t('onlyCarrierApproves')}</p>
    </div>
  );
}
