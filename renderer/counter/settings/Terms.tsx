import {
  Autocomplete,
  Button,
  Checkbox,
  CloseButton,
  Group,
  NativeSelect,
  SimpleGrid,
  Text,
  Title,
} from '@mantine/core';
import { Percent, Plus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type DatedTerms,
  defaultTerms,
  roundings,
  type Terms as CarrierTerms,
  termsOn,
} from '#core/counter/pricing/terms.ts';
import { type Column, DataTable } from '../../controls/DataTable.tsx';
import { DayInput } from '../../controls/DayInput.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats } from '../../controls/language.ts';
import { call, useAnswer, useLiveAnswer } from '../../controls/operations.ts';
import { CountInput } from '../CountInput.tsx';
import { useToday } from '../today.ts';
import { Editor, useEdited } from './Editor.tsx';

/** A new entry holds only the terms that were typed. The rest are those in force for its carrier. */
type Entry = Omit<DatedTerms, 'terms'> & { id?: string; terms: Partial<CarrierTerms> };

const LIMITS = {
  instalmentRatePercent: 100,
  planDiscountPercent: 100,
  fullClawbackMonthsShort: 60,
  fullClawbackMonthsLong: 60,
  planLockDays: 1095,
};
const NUMBERS = Object.keys(LIMITS) as (keyof typeof LIMITS)[];
const MOST_STEPS = 12;

function Steps({
  steps,
  onChange,
}: {
  steps: CarrierTerms['clawbackSteps'];
  onChange(steps: CarrierTerms['clawbackSteps']): void;
}) {
  const { t } = useTranslation(['counter', 'common']);
  const next = { untilMonth: Math.min(60, (steps.at(-1)?.untilMonth ?? 0) + 6), percent: 100 };
  return (
    <>
      <div>
        <Title order={3}>{t('terms.steps')}</Title>
        <Text size="xs" c="dimmed">
          {t('terms.stepsHint')}
        </Text>
      </div>
      {steps.map((step, index) => (
        <Group key={index} align="flex-end" gap="xs">
          <CountInput
            flex={1}
            max={60}
            label={t('terms.untilMonth')}
            error={step.untilMonth === 0}
            value={step.untilMonth || undefined}
            onChange={(untilMonth = 0) => onChange(steps.with(index, { ...step, untilMonth }))}
          />
          <CountInput
            flex={1}
            max={100}
            min={-100}
            allowNegative
            placeholder="0"
            label={t('terms.percentRepaid')}
            value={step.percent || undefined}
            onChange={(percent = 0) => onChange(steps.with(index, { ...step, percent }))}
          />
          <CloseButton size="lg" aria-label={t('common:remove')} onClick={() => onChange(steps.toSpliced(index, 1))} />
        </Group>
      ))}
      <Button
        variant="default"
        leftSection={<Plus />}
        disabled={steps.length >= MOST_STEPS}
        onClick={() => onChange([...steps, next])}
      >
        {t('terms.addStep')}
      </Button>
    </>
  );
}

function TermsForm({ stored, all, onClose }: { stored: Entry; all: readonly DatedTerms[]; onClose(): void }) {
  const { t } = useTranslation(['counter', 'common']);
  const { data: carriers = [] } = useLiveAnswer('counter.carriers', undefined);
  const { value: entry, setValue: setEntry, close, changed } = useEdited(`terms.${stored.id ?? ''}`, stored, onClose);
  const carrier = entry.carrier?.trim() || null;
  const inForce = termsOn(all, carrier, entry.from);
  const terms = { ...inForce, ...entry.terms };
  const typed = Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== undefined));
  const save = () => call('counter.saveTerms', { carrier, from: entry.from, terms: { ...inForce, ...typed } });
  const set = (change: Partial<CarrierTerms>) => setEntry({ ...entry, terms: { ...entry.terms, ...change } });
  const { id } = stored;
  const removal = id && {
    label: t('common:delete'),
    remove: () => call('counter.removeTerms', { id }),
    restore: () => call('counter.saveTerms', stored),
  };

  return (
    <Editor
      title={t('settings.terms')}
      removal={removal || undefined}
      changed={changed}
      onSave={terms.clawbackSteps.every(({ untilMonth }) => untilMonth > 0) ? save : undefined}
      onClose={close}
    >
      <SimpleGrid cols={2} verticalSpacing="sm" style={{ alignItems: 'end' }}>
        <Autocomplete
          disabled={!!id}
          maxLength={40}
          label={t('terms.carrier')}
          placeholder={t('eligibility.everyCarrier')}
          data={carriers}
          value={entry.carrier ?? ''}
          onChange={(name) => setEntry({ ...entry, carrier: name })}
        />
        <DayInput
          disabled={!!id}
          label={t('rules.from')}
          value={entry.from}
          onChange={(from) => setEntry({ ...entry, from: from ?? stored.from })}
        />
        {NUMBERS.map((name) => (
          <CountInput
            key={name}
            max={LIMITS[name]}
            allowDecimal={name.endsWith('Percent')}
            label={t(`terms.${name}`)}
            placeholder={`${inForce[name]}`}
            value={terms[name]}
            onChange={(value) => set({ [name]: value })}
          />
        ))}
        {(['instalmentRounding', 'billRounding', 'clawbackRounding'] as const).map((name) => (
          <NativeSelect
            key={name}
            label={t(`terms.${name}`)}
            value={terms[name]}
            data={roundings.map((value) => ({ value, label: t(`terms.roundings.${value}`) }))}
            onChange={({ target }) => set({ [name]: target.value })}
          />
        ))}
      </SimpleGrid>
      <Checkbox
        label={t('terms.shopSubsidyClawedBack')}
        checked={terms.shopSubsidyClawedBack}
        onChange={({ target }) => set({ shopSubsidyClawedBack: target.checked })}
      />
      <Steps steps={terms.clawbackSteps} onChange={(clawbackSteps) => set({ clawbackSteps })} />
    </Editor>
  );
}

export function Terms() {
  const { t } = useTranslation(['counter', 'common']);
  const formats = useFormats();
  const today = useToday();
  const { terms } = useAnswer('counter.policy');
  const [editing, setEditing] = useState<Entry>();
  const columns: Column<DatedTerms>[] = [
    { title: t('terms.carrier'), cell: ({ carrier }) => carrier ?? t('eligibility.everyCarrier') },
    { title: t('rules.from'), cell: ({ from }) => formats.shortDay(from) },
    ...(['instalmentRatePercent', 'planDiscountPercent', 'planLockDays'] as const).map((name): Column<DatedTerms> => ({
      title: t(`terms.${name}`),
      align: 'end',
      cell: (entry) => formats.number(entry.terms[name]),
    })),
  ];
  return (
    <>
      <Group px={20} py="sm" wrap="nowrap">
        <Text size="sm" c="dimmed" flex={1}>
          {t('terms.intro')}
        </Text>
        <Button leftSection={<Plus />} onClick={() => setEditing({ carrier: null, from: today, terms: {} })}>
          {t('common:add')}
        </Button>
      </Group>
      <DataTable
        label={t('settings.terms')}
        items={terms.toSorted((a, b) => b.from.localeCompare(a.from))}
        columns={columns}
        keyOf={({ carrier, from }) => `${carrier} ${from}`}
        onOpen={(opened) => setEditing(opened)}
        empty={
          <EmptyState
            icon={Percent}
            title={t('terms.none')}
            hint={t('terms.defaults', {
              rate: defaultTerms.instalmentRatePercent,
              discount: defaultTerms.planDiscountPercent,
              days: defaultTerms.planLockDays,
            })}
          />
        }
      />
      <Suspense>{editing && <TermsForm stored={editing} all={terms} onClose={() => setEditing(undefined)} />}</Suspense>
    </>
  );
}
