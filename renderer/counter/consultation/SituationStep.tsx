import { Divider, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { addMonths } from '#core/calendar.ts';
import { maxAmount, maxMonths, maxStayMonths } from '#core/counter/pricing/deal.ts';
import { answersTo, type FormField, formFields } from '#core/counter/questions.ts';
import type { Situation } from '#core/counter/situation.ts';
import { KOREAN } from '#core/language/language.ts';
import { resolveText } from '#core/language/translated.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { useFormats, useTextsIn } from '../../controls/language.ts';
import type { Output } from '../../controls/operations.ts';
import { WonInput } from '../../controls/WonInput.tsx';
import { CountInput } from '../CountInput.tsx';
import { useKeys } from '../keys.ts';
import { useMessage } from '../message.ts';
import { NumberedAnswers, StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';
import classes from '../counter.module.css';

export function SituationStep({
  visit: { situation },
  edit,
  goTo,
  language,
  setting,
  yielding,
  phrases,
}: Talk & { phrases: Output<'counter.phrases'> }) {
  const { t, i18n } = useTranslation('counter');
  const { t: ours } = useTranslation('phrasebook');
  const theirs = useTextsIn(language, 'phrasebook');
  const formats = useFormats();
  const { activation } = setting;
  const [field, setField] = useState(formFields.find((each) => situation[each] === undefined) ?? formFields[0]);
  const answers = answersTo(field, activation);
  const wording = phrases.find(({ code }) => code === `form.${field}`)?.texts ?? {};
  const asked = resolveText(wording, language, KOREAN);

  const set = (change: Situation) => edit((visit) => ({ situation: { ...visit.situation, ...change } }));
  const move = (by: number) => setField(formFields[formFields.indexOf(field) + by] ?? field);
  function answer(index: number) {
    set({ [field]: answers[index]?.value });
    if (field === formFields.at(-1)) goTo('eligibility');
    else move(1);
  }
  useKeys({
    codes: { ArrowDown: () => move(1), ArrowUp: () => move(-1), Backspace: () => set({ [field]: undefined }) },
  });
  useMessage(
    yielding
      ? undefined
      : { id: field, text: asked.value, lang: asked.locale, answers: answers.map(({ label }) => label(theirs)) },
    answer,
  );

  function given(each: FormField): string {
    const value = situation[each];
    if (each === 'departure' && situation.departure) return formats.shortDay(situation.departure);
    const listed = answersTo(each, activation).find((option) => option.value === value);
    return listed?.label(ours) ?? (each === 'budget' && situation.budget ? formats.won(situation.budget) : '');
  }

  return (
    <StepFrame hint={t('hints.situation')} onNext={() => goTo('eligibility')}>
      <div className={classes.columns}>
        <Stack gap={2}>
          {formFields.map((each) => (
            <button
              key={each}
              type="button"
              className={classes.item}
              aria-current={each === field}
              onClick={() => setField(each)}
            >
              <Text span size="sm" c="dimmed" py={3}>
                {t(`situation.${each}`)}
              </Text>
              <b>{given(each)}</b>
            </button>
          ))}
        </Stack>
        <Stack>
          <Stack mih={268}>
            <div>
              <Title order={2} fz="xl">
                {resolveText(wording, i18n.language, KOREAN).value}
              </Title>
              <Text c="dimmed" lang={asked.locale}>
                {asked.locale !== i18n.language && asked.value}
              </Text>
            </div>
            <NumberedAnswers
              key={field}
              language={language}
              answers={answers.map(({ label, value }) => ({
                label: label(ours),
                theirs: label(theirs),
                chosen: value === situation[field],
              }))}
              onAnswer={answer}
            />
          </Stack>
          <Divider />
          <SimpleGrid cols={3} spacing="sm" verticalSpacing="xs" style={{ alignItems: 'end' }}>
            <DayInput
              label={t('situation.visaExpiry')}
              value={situation.visaExpiry}
              onChange={(day) => set({ visaExpiry: day ?? undefined })}
            />
            <DayInput
              minDate={activation}
              maxDate={addMonths(activation, maxStayMonths)}
              label={t('situation.departure')}
              value={situation.departure}
              onChange={(day) => set({ departure: day ?? undefined })}
            />
            <WonInput
              max={maxAmount}
              label={t('situation.budget')}
              value={situation.budget}
              onChange={(budget) => set({ budget: budget ?? undefined })}
            />
            <WonInput
              max={maxAmount}
              label={t('situation.oldLoanMonthly')}
              value={situation.oldLoanMonthly}
              onChange={(amount) => set({ oldLoanMonthly: amount ?? undefined })}
            />
            <CountInput
              max={maxMonths}
              label={t('situation.oldLoanMonths')}
              value={situation.oldLoanMonths}
              onChange={(oldLoanMonths) => set({ oldLoanMonths })}
            />
            <WonInput
              max={maxAmount}
              label={t('situation.oldClawback')}
              value={situation.oldClawback}
              onChange={(amount) => set({ oldClawback: amount ?? undefined })}
            />
          </SimpleGrid>
        </Stack>
      </div>
    </StepFrame>
  );
}
