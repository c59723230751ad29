import { Badge, Button, Chip, Group, Kbd, Stack, Text } from '@mantine/core';
import { Check, SearchX, Smartphone, X } from 'lucide-react';
import { memo, useCallback, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isStale } from '#core/catalog/offer.ts';
import { choiceLabel, subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { blanksOf, maxProposals, openStayMonths, otherBenefit, type Proposal } from '#core/counter/proposal.ts';
import { answersTo } from '#core/counter/questions.ts';
import { Loading } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats, useTextsIn } from '../../controls/language.ts';
import { describe } from '../../controls/notify.tsx';
import { type Output, queries, queryFor, useLiveAnswer } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';
import { SearchField } from '../../controls/SearchField.tsx';
import { useKeys } from '../keys.ts';
import { useMessage } from '../message.ts';
import { useToday } from '../today.ts';
import { VerdictBadge } from '../Verdict.tsx';
import { StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';
import classes from '../counter.module.css';

type Ranked = Output<'counter.rank'>['best'][number];

const FIRST_SHOWN = 12;

interface RowProps {
  ranked: Ranked;
  place: number;
  picked: boolean;
  onToggle(proposal: Proposal): void;
}

const OfferRow = memo(function OfferRow({ ranked, place, picked, onToggle }: RowProps) {
  const { t } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const { won } = useFormats();
  const today = useToday();
  const { proposal, total, monthly, leaving, runnerUp, verdict, misfits } = ranked;
  const { offer } = proposal;
  const priced = total < Infinity;
  const reasons = [
    runnerUp && t('offers.saves', { amount: runnerUp.total - total, other: words(`benefits.${runnerUp.benefit}`) }),
    leaving > 0 && t('offers.includesLeaving', { amount: leaving }),
  ];
  return (
    <button
      type="button"
      className={`${classes.choice} ${classes.offer}`}
      aria-pressed={picked}
      onClick={() => onToggle(proposal)}
    >
      {picked ? <Check /> : <span>{place < 9 && <Kbd>{place + 1}</Kbd>}</span>}
      <span>
        <b>{titleOf(offer, words)}</b>
        <small>{subtitleOf(offer, words)}</small>
      </span>
      <span>
        <Group component="span" gap={6}>
          {choiceLabel(proposal, offer, words)}
          {verdict !== 'likely' && <VerdictBadge verdict={verdict} />}
          {misfits.map((misfit) => (
            <Badge key={misfit} color="gray">
              {t(`offers.misfits.${misfit}`)}
            </Badge>
          ))}
          {priced && blanksOf(proposal).length > 0 && <Badge color="gray">{t('offers.blank')}</Badge>}
          {isStale(offer, today) && <Badge color="orange">{t('offers.oldSheet')}</Badge>}
        </Group>
        <small>{reasons.filter(Boolean).join(' · ')}</small>
      </span>
      <span>{priced ? won(monthly) : '—'}</span>
      <b>{priced ? won(total) : '—'}</b>
    </button>
  );
});

export function OffersStep({ visit: { proposals }, edit, language, setting, yielding }: Talk) {
  const { t } = useTranslation(['counter', 'common']);
  const { t: words } = useTranslation('quote');
  const { t: answers } = useTranslation('phrasebook');
  const theirs = useTextsIn(language, 'quote');
  const search = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [all, setAll] = useState(false);
  const { situation, activation } = setting;
  const request = { situation, activation, query };
  const { data, error } = useLiveAnswer('counter.rank', request, { throwOnError: false });
  useMessage(yielding ? undefined : { id: 'searching', text: theirs('screen.searching'), answers: [] });

  const toggle = useCallback(
    (proposal: Proposal) =>
      edit(({ proposals: before }) => {
        const others = before.filter(({ offer }) => offer.id !== proposal.offer.id);
        // A fourth takes the place of the third.
        return {
          chosen: 0,
          proposals: others.length < before.length ? others : [...before.slice(0, maxProposals - 1), proposal],
        };
      }),
    [edit],
  );

  // Keys may come before the ranking that they mean has arrived.
  const rankedAt = async (place: number) =>
    (await queries.fetchQuery(queryFor('counter.rank', request))).best[place]?.proposal;
  async function pick(place: number) {
    const proposal = await rankedAt(place);
    if (proposal) toggle(proposal);
  }
  /** With nothing picked, or from the search field, the best is. One offer alone is set beside its other benefit. */
  async function compare(withBest: boolean) {
    const best = withBest ? await rankedAt(0) : undefined;
    if (best && !proposals.some(({ offer }) => offer.id === best.offer.id)) toggle(best);
    edit(({ proposals: [first, ...rest] }) =>
      first ? { step: 'compare', proposals: [first, ...(rest.length > 0 ? rest : otherBenefit(first, setting))] } : {},
    );
  }
  useKeys({ digit: pick, codes: { Slash: () => search.current?.querySelector('input')?.focus() } });

  return (
    <StepFrame
      hint={t('hints.offers')}
      nextLabel={t('steps.compare')}
      onNext={proposals.length > 0 || data?.matching !== 0 ? () => compare(proposals.length === 0) : undefined}
    >
      <Group ref={search} gap="xs">
        <SearchField
          value={query}
          placeholder={t('offers.find')}
          onChange={setQuery}
          onKeyDown={({ key, ctrlKey, currentTarget }) => {
            if (key === 'Enter' && !ctrlKey) void compare(true);
            if (key === 'ArrowDown') currentTarget.blur();
          }}
        />
        {(['wants', 'number'] as const).flatMap((field) =>
          answersTo(field, activation).map(({ value, label }) => (
            <Chip
              key={`${value}`}
              size="xs"
              checked={situation[field] === value}
              onChange={(on) => edit({ situation: { ...situation, [field]: on ? value : undefined } })}
            >
              {label(answers)}
            </Chip>
          )),
        )}
        <Group gap={6} ml="auto">
          {[...new Map(proposals.map((proposal) => [proposal.offer.id, proposal])).values()].map((proposal) => (
            <Button
              key={proposal.offer.id}
              size="compact-sm"
              variant="light"
              rightSection={<X aria-label={t('common:remove')} />}
              onClick={() => toggle(proposal)}
            >
              {titleOf(proposal.offer, words)}
            </Button>
          ))}
        </Group>
      </Group>

      {error ? (
        <EmptyState icon={SearchX} title={t('common:couldNotShow')} hint={describe(error)} />
      ) : !data ? (
        <Loading />
      ) : data.onSale === 0 ? (
        <EmptyState icon={Smartphone} title={t('offers.noCatalogue')} hint={t('offers.noCatalogueHint')}>
          <Button variant="default" onClick={() => navigate('catalog')}>
            {t('offers.openCatalogue')}
          </Button>
        </EmptyState>
      ) : data.matching === 0 ? (
        <EmptyState icon={SearchX} title={t('common:nothingFound')} hint={t('offers.noneHint')} />
      ) : (
        <Stack gap={6}>
          <div className={classes.offer}>
            <span />
            <span>{t('offers.count', { count: data.matching })}</span>
            <span>{t('offers.why')}</span>
            <span>{words('terms.monthlyTotal')}</span>
            <span>
              {situation.departure
                ? words('totalUntil', { date: situation.departure })
                : words('totalOver', { count: openStayMonths })}
            </span>
          </div>
          {data.best.slice(0, all ? undefined : FIRST_SHOWN).map((ranked, place) => {
            const { id } = ranked.proposal.offer;
            return (
              <OfferRow
                key={id}
                ranked={ranked}
                place={place}
                picked={proposals.some(({ offer }) => offer.id === id)}
                onToggle={toggle}
              />
            );
          })}
          {!all && data.best.length > FIRST_SHOWN && (
            <Button variant="subtle" onClick={() => setAll(true)}>
              {t('common:more')}
            </Button>
          )}
          {all && data.matching > data.best.length && (
            <Text size="xs" c="dimmed" ta="center">
              {t('offers.narrow')}
            </Text>
          )}
        </Stack>
      )}
    </StepFrame>
  );
}
