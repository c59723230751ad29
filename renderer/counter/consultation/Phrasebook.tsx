import { Drawer, Group, Paper, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fillSlots, slotsIn, type SlotValues } from '#core/counter/phrase.ts';
import { answersTo, formFields, plainAnswers } from '#core/counter/questions.ts';
import { KOREAN } from '#core/language/language.ts';
import { resolveText } from '#core/language/translated.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { FellBack } from '../../controls/FellBack.tsx';
import { useFormats, useTextsIn } from '../../controls/language.ts';
import { WonInput } from '../../controls/WonInput.tsx';
import { CountInput } from '../CountInput.tsx';
import { useMessage } from '../message.ts';
import { type Listed, PhraseList } from '../PhraseList.tsx';
import { NumberedAnswers } from './StepFrame.tsx';
import type { Talk } from './talk.ts';

function Saying({ phrase, edit, language, setting }: Talk & { phrase: Listed }) {
  const { t, i18n } = useTranslation('counter');
  const { t: ours } = useTranslation('phrasebook');
  const theirs = useTextsIn(language, 'phrasebook');
  const [values, setValues] = useState<SlotValues>({});
  const [answered, setAnswered] = useState<number>();
  const own = resolveText(phrase.texts, i18n.language, KOREAN);
  const shown = resolveText(phrase.texts, language, KOREAN);
  const text = fillSlots(shown.value, values, useFormats(shown.locale));
  const ownText = fillSlots(own.value, values, useFormats(own.locale));
  const field = formFields.find((each) => phrase.code === `form.${each}`);
  const answers = field ? answersTo(field, setting.activation) : phrase.asks ? plainAnswers : [];

  function answer(index: number) {
    setAnswered(index);
    if (field) edit(({ situation }) => ({ situation: { ...situation, [field]: answers[index]?.value } }));
  }
  useMessage(
    { id: phrase.code, text, lang: shown.locale, answers: answers.map(({ label }) => label(theirs)), answered },
    answer,
  );

  const set = (change: SlotValues) => setValues({ ...values, ...change });
  const slots = slotsIn(own.value);
  return (
    <Paper withBorder p="sm" bg="var(--surface)" role="status">
      <Stack gap="xs">
        <div>
          <Text fw={700}>{ownText}</Text>
          <Group gap="xs">
            <Text size="sm" c="dimmed" lang={shown.locale}>
              {text !== ownText && text}
            </Text>
            <FellBack {...shown} />
          </Group>
        </div>
        {slots.length > 0 && (
          <SimpleGrid cols={2} spacing="xs">
            {slots.map((slot, index) => {
              const common = { label: t(`phrasebook.slots.${slot}`), autoFocus: index === 0 };
              if (slot === 'amount')
                return (
                  <WonInput
                    key={slot}
                    {...common}
                    value={values.amount}
                    onChange={(amount) => set({ amount: amount ?? undefined })}
                  />
                );
              if (slot === 'date')
                return (
                  <DayInput
                    key={slot}
                    {...common}
                    value={values.date}
                    onChange={(date) => set({ date: date ?? undefined })}
                  />
                );
              if (slot === 'number')
                return (
                  <CountInput
                    key={slot}
                    {...common}
                    max={9999}
                    value={values.number}
                    onChange={(number) => set({ number })}
                  />
                );
              return (
                <TextInput
                  key={slot}
                  {...common}
                  type="time"
                  value={values.time ?? ''}
                  onChange={({ target }) => set({ time: target.value })}
                />
              );
            })}
          </SimpleGrid>
        )}
        <NumberedAnswers
          inDialog
          language={language}
          answers={answers.map(({ label }, index) => ({
            label: label(ours),
            theirs: label(theirs),
            chosen: index === answered,
          }))}
          onAnswer={answer}
        />
      </Stack>
    </Paper>
  );
}

interface Props extends Talk {
  phrases: Listed[];
  /** The one on the customer's window. */
  phrase?: Listed;
  onPick(phrase: Listed): void;
  onClose(): void;
}

export function Phrasebook({ phrases, phrase, onPick, onClose, ...talk }: Props) {
  const { t } = useTranslation('counter');
  return (
    <Drawer
      opened
      position="right"
      size={680}
      overlayProps={{ backgroundOpacity: 0.15 }}
      title={t('phrasebook.title')}
      styles={{
        content: { display: 'flex', flexDirection: 'column' },
        body: { display: 'flex', flex: 1, flexDirection: 'column', gap: 12, minHeight: 0 },
      }}
      onClose={onClose}
    >
      <PhraseList phrases={phrases.filter(({ hidden }) => !hidden)} current={phrase?.code} onPick={onPick} />
      {phrase && <Saying key={phrase.code} {...talk} phrase={phrase} />}
    </Drawer>
  );
}
