import { Anchor, Badge, Button, CloseButton, Group, NativeSelect, Text, UnstyledButton } from '@mantine/core';
import { SlidersHorizontal, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isSimOnly, isStale, type Offer } from '#core/catalog/offer.ts';
import { cautionsOf, choiceLabel, lengthOf, reasonOf, subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { assess } from '#core/counter/eligibility/assess.ts';
import type { Rule } from '#core/counter/eligibility/rule.ts';
import { maxAmount } from '#core/counter/pricing/deal.ts';
import { termsOn } from '#core/counter/pricing/terms.ts';
import { blanksOf, type Choice, choicesFor, type Priced, type Proposal, type Setting } from '#core/counter/proposal.ts';
import { applicationOf } from '#core/counter/ranking.ts';
import type { Failure } from '#core/refusal.ts';
import { describe } from '../../controls/notify.tsx';
import { WonInput } from '../../controls/WonInput.tsx';
import { type Explain, Summary } from '../quote/Amounts.tsx';
import { SeriesMark } from '../quote/MonthCharts.tsx';
import { useToday } from '../today.ts';
import classes from '../counter.module.css';

const LOAN_MONTHS = [0, 6, 10, 12, 18, 24, 30, 36, 48];

const keyOf = ({ benefit, contractMonths }: Choice) => `${benefit} ${contractMonths}`;

interface Props {
  index: number;
  proposal: Proposal;
  priced?: Priced;
  failure?: Failure;
  setting: Setting;
  rules: Rule[];
  /** The same offer in today's catalogue. Null: it has been withdrawn. */
  current: Offer | null | undefined;
  chosen: boolean;
  cheapest: boolean;
  onChoose(index: number): void;
  onChange(index: number, proposal: Proposal): void;
  onRemove(index: number): void;
  onDetails(index: number): void;
  onExplain: Explain;
}

function Caution({ color = 'orange', children }: { color?: string; children: ReactNode }) {
  return (
    <Group gap={6} wrap="nowrap" align="flex-start" fz="xs" lh={1.35} c={color}>
      <TriangleAlert />
      <span>{children}</span>
    </Group>
  );
}

function Cautions({ index, proposal, priced, failure, setting, rules, current, onChange }: Props) {
  const { t, i18n } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const today = useToday();
  const { offer } = proposal;
  const blanks = blanksOf(proposal);
  const { verdict, reasons } = assess(rules, setting.situation, applicationOf(proposal), setting.activation);
  const newer = current && current.effectiveOn > offer.effectiveOn ? current : undefined;
  return (
    <>
      {blanks.length > 0 ? (
        <Caution color="red">
          {t('compare.blanks', { names: blanks.map((blank) => words(`terms.${blank}`)).join(', ') })}
        </Caution>
      ) : (
        failure && <Caution color="red">{describe(failure)}</Caution>
      )}
      {verdict !== 'likely' && (
        <Caution color={verdict === 'no' ? 'red' : 'orange'}>
          <b>{words(`verdicts.${verdict}`)}</b>{' '}
          {reasons.map((rule) => reasonOf(rule, words, i18n.language).value).join(' ')}
        </Caution>
      )}
      {priced &&
        cautionsOf({ ...priced, visaExpiry: setting.situation.visaExpiry }, words).map((caution) => (
          <Caution key={caution}>{caution}</Caution>
        ))}
      {current === null && <Caution color="red">{t('compare.withdrawn')}</Caution>}
      {(newer ?? isStale(offer, today)) && (
        <Caution>
          {t('compare.oldSheet', { date: offer.effectiveOn })}{' '}
          {newer && (
            <Anchor
              component="button"
              inherit
              underline="always"
              onClick={() => onChange(index, { ...proposal, offer: newer })}
            >
              {t('compare.update')}
            </Anchor>
          )}
        </Caution>
      )}
    </>
  );
}

export const ProposalCard = memo(function ProposalCard(props: Props) {
  const { index, proposal, priced, setting, chosen, cheapest } = props;
  const { t } = useTranslation(['counter', 'common']);
  const { t: words } = useTranslation('quote');
  const { offer } = proposal;
  const set = (change: Partial<Proposal>) => props.onChange(index, { ...proposal, ...change });
  const choices = new Map(
    [...choicesFor(offer, termsOn(setting.terms, offer.carrier, setting.activation)), proposal].map((choice) => [
      keyOf(choice),
      choice,
    ]),
  );
  const withDevice = !isSimOnly(offer);

  return (
    <section
      className={classes.card}
      data-chosen={chosen || undefined}
      aria-label={t('compare.option', { number: index + 1 })}
    >
      {cheapest && (
        <Badge className={classes.cheapest} color="teal" variant="filled">
          {words('screen.cheapest')}
        </Badge>
      )}
      <Group gap={4} wrap="nowrap" align="flex-start">
        <UnstyledButton flex={1} aria-pressed={chosen} onClick={() => props.onChoose(index)}>
          <Text fw={700}>
            <SeriesMark index={index} /> {titleOf(offer, words)}
          </Text>
          <Text size="xs" c="dimmed">
            {subtitleOf(offer, words)}
          </Text>
        </UnstyledButton>
        <CloseButton size="md" aria-label={t('common:remove')} onClick={() => props.onRemove(index)} />
      </Group>

      <div className={classes.fields}>
        <NativeSelect
          size="xs"
          label={t('compare.benefit')}
          value={keyOf(proposal)}
          data={[...choices].map(([value, choice]) => ({ value, label: choiceLabel(choice, offer, words) }))}
          onChange={({ target }) => {
            const { benefit, contractMonths } = choices.get(target.value) ?? proposal;
            set({ benefit, contractMonths });
          }}
        />
        <NativeSelect
          size="xs"
          label={words('terms.loanMonths')}
          disabled={!withDevice || offer.billing === 'prepaid'}
          value={proposal.instalmentMonths}
          data={LOAN_MONTHS.map((months) => ({
            value: `${months}`,
            label: months === 0 && withDevice ? t('compare.inFull') : lengthOf(months, words),
          }))}
          onChange={({ target }) => set({ instalmentMonths: Number(target.value) })}
        />
        {withDevice && (
          <>
            <WonInput
              size="xs"
              allowNegative
              max={maxAmount}
              min={-maxAmount}
              label={words('terms.shopSubsidy')}
              error={offer.shopSubsidy === null}
              value={offer.shopSubsidy}
              onChange={(shopSubsidy) => set({ offer: { ...offer, shopSubsidy } })}
            />
            <WonInput
              size="xs"
              max={maxAmount}
              label={words('terms.upfront')}
              placeholder="0"
              value={proposal.upfront || null}
              onChange={(upfront) => set({ upfront: upfront ?? 0 })}
            />
          </>
        )}
      </div>

      {priced && <Summary priced={priced} lengths={false} onExplain={props.onExplain} />}
      <Cautions {...props} />
      <Button
        mt="auto"
        size="compact-sm"
        variant="subtle"
        leftSection={<SlidersHorizontal />}
        onClick={() => props.onDetails(index)}
      >
        {t('compare.details')}
        {proposal.lines.length > 0 && ` (${proposal.lines.length})`}
      </Button>
    </section>
  );
});
