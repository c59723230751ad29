import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { QuoteTerm } from '#core/counter/breakdown.ts';
import {
  blanksOf,
  cheapestOf,
  maxProposals,
  otherBenefit,
  type Proposal,
  type Setting,
  tryPrice,
} from '#core/counter/proposal.ts';
import { useCustomerView } from '../../controls/customer.ts';
import { showDone } from '../../controls/notify.tsx';
import { useLiveAnswer } from '../../controls/operations.ts';
import { useKeys } from '../keys.ts';
import { Explanation } from '../quote/Explanation.tsx';
import { MonthCharts } from '../quote/MonthCharts.tsx';
import { ProposalCard } from './ProposalCard.tsx';
import { ProposalDetails } from './ProposalDetails.tsx';
import { StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';
import classes from '../counter.module.css';

/** A keystroke changes one proposal. The others keep their result, and so their cards are not drawn again. */
function pricerFor(setting: Setting) {
  const known = new WeakMap<Proposal, ReturnType<typeof tryPrice>>();
  return (proposal: Proposal) => {
    const result = known.get(proposal) ?? tryPrice(proposal, setting);
    known.set(proposal, result);
    return result;
  };
}

export function CompareStep({ visit: { proposals, chosen }, edit, goTo, setting, policy, yielding }: Talk) {
  const { t } = useTranslation(['counter', 'common']);
  const [explain, setExplain] = useState<QuoteTerm>();
  const [detailed, setDetailed] = useState<number>();
  const pricer = useMemo(() => pricerFor(setting), [setting]);
  const offers = useMemo(() => proposals.map((proposal) => pricer(proposal).priced), [proposals, pricer]);
  const cheapest = cheapestOf(offers);
  const { data: current, isPlaceholderData } = useLiveAnswer('counter.currentOffers', {
    ids: proposals.map(({ offer }) => offer.id),
  });

  const view = useMemo(
    () => ({ type: 'offers' as const, offers: detailed === undefined ? offers : [offers[detailed]], explain }),
    [offers, detailed, explain],
  );
  useCustomerView(yielding ? null : view);

  const choose = useCallback(
    (index: number) => edit((visit) => (visit.proposals[index] ? { chosen: index } : {})),
    [edit],
  );
  const change = useCallback(
    (index: number, proposal: Proposal) => edit((visit) => ({ proposals: visit.proposals.with(index, proposal) })),
    [edit],
  );
  const remove = useCallback(
    (index: number) =>
      edit((before) => {
        showDone(t('compare.removed'), () => edit({ proposals: before.proposals, chosen: before.chosen }));
        return {
          proposals: before.proposals.toSpliced(index, 1),
          chosen: before.chosen > index ? before.chosen - 1 : before.chosen === index ? 0 : before.chosen,
        };
      }),
    [edit, t],
  );
  useKeys({ digit: choose });

  const picked = proposals[chosen];
  const ready = picked && offers[chosen] && blanksOf(picked).length === 0;
  const untried = (picked ? otherBenefit(picked, setting) : []).filter(
    (other) => !proposals.some(({ offer, benefit }) => offer.id === other.offer.id && benefit === other.benefit),
  );
  const inDetail = detailed === undefined ? undefined : proposals[detailed];

  return (
    <StepFrame
      hint={t('hints.compare')}
      nextLabel={t('compare.next', { number: chosen + 1 })}
      onNext={ready ? () => goTo('confirm') : undefined}
    >
      <div className={classes.cards}>
        {proposals.map((proposal, index) => (
          <ProposalCard
            key={index}
            {...{ index, proposal, setting }}
            {...pricer(proposal)}
            rules={policy.rules}
            current={isPlaceholderData ? undefined : current?.[index]}
            chosen={index === chosen}
            cheapest={index === cheapest}
            onChoose={choose}
            onChange={change}
            onRemove={remove}
            onDetails={setDetailed}
            onExplain={setExplain}
          />
        ))}
        {proposals.length < maxProposals && (
          <div className={classes.vacancy}>
            <Button variant="subtle" leftSection={<Plus />} onClick={() => goTo('offers')}>
              {t('compare.addOffer')}
            </Button>
            {untried.length > 0 && (
              <Button
                variant="subtle"
                leftSection={<Plus />}
                onClick={() => edit({ proposals: [...proposals, ...untried] })}
              >
                {t('compare.addBenefit')}
              </Button>
            )}
          </div>
        )}
      </div>
      <MonthCharts offers={offers} />
      {inDetail && detailed !== undefined && (
        <ProposalDetails
          proposal={inDetail}
          {...pricer(inDetail)}
          onChange={(next) => change(detailed, next)}
          onExplain={setExplain}
          onClose={() => setDetailed(undefined)}
        />
      )}
      <Explanation term={explain} onClose={() => setExplain(undefined)} />
    </StepFrame>
  );
}
