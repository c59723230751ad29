import { Checkbox, Chip, Group, Input, SimpleGrid } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Conditions, Rule } from '#core/counter/eligibility/rule.ts';
import { idKinds, visas } from '#core/counter/situation.ts';
import { useLanguage } from '../../controls/language.ts';
import { CountInput } from '../CountInput.tsx';

interface SeveralProps<Value> {
  label: string;
  options: readonly Value[];
  value: readonly Value[] | undefined;
  labelOf(option: Value): string;
  onChange(value: Value[]): void;
}

export function Several<Value extends string | number>({
  label,
  options,
  value = [],
  labelOf,
  onChange,
}: SeveralProps<Value>) {
  return (
    <Input.Wrapper label={label} labelElement="div">
      <Group gap={6} role="group" aria-label={label}>
        {options.map((option) => (
          <Chip
            key={option}
            size="xs"
            checked={value.includes(option)}
            onChange={(on) => onChange(options.filter((each) => (each === option ? on : value.includes(each))))}
          >
            {labelOf(option)}
          </Chip>
        ))}
      </Group>
    </Input.Wrapper>
  );
}

export function RuleConditions({
  rule: { subject, when },
  onChange,
}: {
  rule: Rule;
  onChange(when: Conditions): void;
}) {
  const { t } = useTranslation(['counter', 'phrasebook']);
  const { weekdays } = useLanguage();
  const set = (change: Conditions) => onChange({ ...when, ...change });
  const { daysPerMonth, extraDays = 0 } = when.stayUnderLoan ?? {};

  if (subject === 'activation') {
    return (
      <>
        <Several
          label={t('rules.when.weekdays')}
          options={[...weekdays.keys()]}
          value={when.weekdays}
          labelOf={(day) => weekdays[day] ?? ''}
          onChange={(days) => set({ weekdays: days })}
        />
        <CountInput
          max={23}
          label={t('rules.when.fromHour')}
          value={when.fromHour}
          onChange={(fromHour) => set({ fromHour })}
        />
      </>
    );
  }
  return (
    <>
      <Several
        label={t('situation.id')}
        options={idKinds}
        value={when.ids}
        labelOf={(id) => t(`phrasebook:answers.${id}`)}
        onChange={(ids) => set({ ids })}
      />
      <Several
        label={t('situation.visa')}
        options={visas}
        value={when.visas}
        labelOf={(visa) => t(`phrasebook:answers.${visa}`)}
        onChange={(chosen) => set({ visas: chosen })}
      />
      {(['noPayment', 'minor', 'hasLineThere'] as const).map((name) => (
        <Checkbox
          key={name}
          label={t(`rules.when.${name}`)}
          checked={when[name] ?? false}
          onChange={({ target }) => set({ [name]: target.checked })}
        />
      ))}
      <SimpleGrid cols={2} style={{ alignItems: 'end' }}>
        <CountInput
          max={3650}
          label={t('rules.when.stayDaysAtMost')}
          value={when.stayDaysAtMost}
          onChange={(stayDaysAtMost) => set({ stayDaysAtMost })}
        />
        {subject === 'instalments' && (
          <>
            <CountInput
              max={60}
              label={t('rules.when.loanMonthsAbove')}
              value={when.loanMonthsAbove}
              onChange={(loanMonthsAbove) => set({ loanMonthsAbove })}
            />
            <CountInput
              max={99}
              label={t('rules.when.daysPerMonth')}
              value={daysPerMonth}
              onChange={(days) => set({ stayUnderLoan: days ? { daysPerMonth: days, extraDays } : undefined })}
            />
            {daysPerMonth !== undefined && (
              <CountInput
                max={3650}
                label={t('rules.when.extraDays')}
                value={extraDays}
                onChange={(days = 0) => set({ stayUnderLoan: { daysPerMonth, extraDays: days } })}
              />
            )}
          </>
        )}
      </SimpleGrid>
    </>
  );
}
