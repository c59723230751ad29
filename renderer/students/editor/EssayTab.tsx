import {
  Button,
  Group,
  NumberInput,
  SegmentedControl,
  Select,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { NotebookPen, Plus } from 'lucide-react';
import { memo, type SetStateAction } from 'react';
import { useTranslation } from 'react-i18next';
import {
  COUNT_RULES,
  countText,
  type Essay,
  ESSAYS,
  excessOf,
  MAX_QUESTIONS,
  newQuestion,
  type Question,
} from '#core/students/essays.ts';
import type { StudentApplication } from '#core/students/kinds.ts';
import { MAX_TEXT } from '#core/students/sections.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { idOfPlace, moved, useApplication } from './editing.ts';
import { RowActions } from './RowActions.tsx';
import classes from '../students.module.css';

type Edit = (change: SetStateAction<StudentApplication>) => void;

const editQuestions = (edit: Edit, essay: Essay, change: (questions: Question[]) => Question[]) =>
  edit((application) => ({ ...application, [essay]: change(application[essay]) }));

/** Every count is shown, since an employer's form does not always say which it uses. */
function Counts({ question }: { question: Question }) {
  const { t } = useTranslation('students');
  const { number } = useFormats();
  const counts = countText(question.answer);
  return (
    <Group gap="2px 14px" className="figures">
      {COUNT_RULES.map((rule) => {
        const binding = rule === question.rule && question.limit > 0;
        return (
          <Text
            key={rule}
            size="xs"
            fw={binding ? 700 : undefined}
            c={binding ? (excessOf(question) > 0 ? 'var(--mantine-color-error)' : undefined) : 'dimmed'}
          >
            {t(`rule.${rule}`)} {number(counts[rule])}
            {binding && ` / ${number(question.limit)}`}
          </Text>
        );
      })}
    </Group>
  );
}

interface CardProps {
  essay: Essay;
  index: number;
  last: boolean;
  question: Question;
  language: string;
  ownLanguage: string;
  edit: Edit;
}

const QuestionCard = memo(function QuestionCard({
  essay,
  index,
  last,
  question,
  language,
  ownLanguage,
  edit,
}: CardProps) {
  const { t } = useTranslation(['students', 'common']);
  const change = (how: (questions: Question[]) => Question[]) => editQuestions(edit, essay, how);
  const set = (changes: Partial<Question>) => change((now) => now.with(index, { ...question, ...changes }));
  const name = t('question.numbered', { n: index + 1 });
  const area = { autosize: true, minRows: 5, maxLength: MAX_TEXT };

  function remove() {
    change((now) => now.toSpliced(index, 1));
    showDone(t('common:deleted'), () => change((now) => now.toSpliced(index, 0, question)));
  }

  return (
    <Stack className={classes.card} gap="xs" role="group" aria-label={name}>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          id={idOfPlace({ in: 'essay', essay, index, key: 'prompt' })}
          flex={1}
          lang={language}
          leftSection={index + 1}
          styles={{ input: { fontWeight: 700 } }}
          aria-label={name}
          maxLength={1000}
          value={question.prompt}
          onChange={(event) => set({ prompt: event.currentTarget.value })}
        />
        <RowActions
          name={name}
          first={index === 0}
          last={last}
          onMove={(by) => change((now) => moved(now, index, by))}
          onRemove={remove}
        />
      </Group>
      <SimpleGrid type="container" cols={{ base: 1, '440px': 2 }} spacing="xs">
        <Textarea
          {...area}
          label={t('question.draft')}
          lang={ownLanguage || undefined}
          variant="filled"
          value={question.draft}
          onChange={(event) => set({ draft: event.currentTarget.value })}
        />
        <Textarea
          {...area}
          id={idOfPlace({ in: 'essay', essay, index, key: 'answer' })}
          label={t('question.answer')}
          lang={language}
          error={excessOf(question) > 0}
          value={question.answer}
          onChange={(event) => set({ answer: event.currentTarget.value })}
        />
      </SimpleGrid>
      <Counts question={question} />
      <Group gap="xs">
        <Text size="xs" c="dimmed">
          {t('question.limit')}
        </Text>
        <NumberInput
          size="xs"
          w={80}
          hideControls
          allowDecimal={false}
          allowNegative={false}
          max={100_000}
          clampBehavior="strict"
          aria-label={t('question.limit')}
          value={question.limit || ''}
          onChange={(limit) => set({ limit: Number(limit) })}
        />
        <Select
          size="xs"
          w={220}
          aria-label={t('question.countedAs')}
          data={COUNT_RULES.map((value) => ({ value, label: t(`rule.${value}`) }))}
          value={question.rule}
          onChange={(rule) => rule && set({ rule })}
        />
      </Group>
    </Stack>
  );
});

interface Props {
  stored: StudentApplication;
  essay: Essay;
  ownLanguage: string;
  onEssay(essay: Essay): void;
}

export function EssayTab({ stored, essay, ownLanguage, onEssay }: Props) {
  const { t } = useTranslation('students');
  const [application, edit] = useApplication(stored);
  const { language, [essay]: questions } = application;
  const add = (added: Question[]) => editQuestions(edit, essay, (now) => [...now, ...added]);
  const addOne = (
    <Button
      variant="default"
      flex="none"
      leftSection={<Plus />}
      disabled={questions.length >= MAX_QUESTIONS}
      onClick={() => add([newQuestion()])}
    >
      {t('question.add')}
    </Button>
  );
  return (
    <>
      <SegmentedControl
        flex="none"
        aria-label={t('tab.essay')}
        data={ESSAYS.map((value) => ({ value, label: t(`essay.${value}`) }))}
        value={essay}
        onChange={onEssay}
      />
      {questions.map((question, index) => (
        <QuestionCard
          key={`${essay}${index}`}
          essay={essay}
          index={index}
          last={index === questions.length - 1}
          question={question}
          language={language}
          ownLanguage={ownLanguage}
          edit={edit}
        />
      ))}
      {questions.length > 0 ? (
        addOne
      ) : (
        <EmptyState icon={NotebookPen} title={t('question.none')} hint={t('question.noneHint')}>
          {addOne}
          <Button onClick={async () => add(await call('students.usualQuestions', { essay, language }))}>
            {t('question.usual')}
          </Button>
        </EmptyState>
      )}
    </>
  );
}
