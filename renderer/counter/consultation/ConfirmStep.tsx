import { Alert, Group, Paper, Stack, Text, Textarea, Title } from '@mantine/core';
import { Circle, CircleCheck } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Confirmation, conditionsOf, confirmationOf } from '#core/counter/conditions.ts';
import { blanksOf, tryPrice } from '#core/counter/proposal.ts';
import { useCustomerView } from '../../controls/customer.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { useTextsIn } from '../../controls/language.ts';
import { describe } from '../../controls/notify.tsx';
import { useMessage } from '../message.ts';
import { useToday } from '../today.ts';
import { UsualPromises } from '../UsualPromises.tsx';
import { ClosedNotice } from './ClosedNotice.tsx';
import { NumberedAnswers, StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';
import classes from '../counter.module.css';

/** The term whose explanation answers "please explain". */
const EXPLAINED_BY = {
  amounts: 'monthlyTotal',
  loan: 'loanMonths',
  contract: 'contractMonths',
  'add-ons': 'add-on',
  leaving: 'leaving',
} as const;
const REPLIES = ['understood', 'explain'] as const;

export function ConfirmStep({
  visit,
  edit,
  language,
  setting,
  policy,
  yielding,
  issuing,
  onIssue,
}: Talk & { issuing: boolean; onIssue(): void }) {
  const { t, i18n } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const theirs = useTextsIn(language, 'quote');
  const today = useToday();
  const [doubted, setDoubted] = useState<Confirmation['id']>();
  const { promises } = visit;
  const proposal = visit.proposals[visit.chosen];
  const { priced, failure } = useMemo(
    () =>
      proposal && blanksOf(proposal).length === 0
        ? tryPrice(proposal, setting)
        : { failure: { code: 'counter.blankAmount', params: {} } },
    [proposal, setting],
  );

  const conditions = priced ? conditionsOf(priced, theirs) : [];
  const inOurWords = priced ? conditionsOf(priced, words) : [];
  const place = conditions.findIndex((condition) => !confirmationOf(condition, visit.confirmations));
  const pending = conditions[place];
  const explanation =
    pending &&
    doubted === pending.id &&
    (`explain.${priced?.deal.plan.prepaid ? 'prepaid' : EXPLAINED_BY[pending.id]}` as const);

  function answer(index: number, by: Confirmation['by']) {
    if (!pending) return;
    if (REPLIES[index] === 'explain') return setDoubted(pending.id);
    const confirmation = { ...pending, language, by, at: Date.now() };
    edit(({ confirmations }) => ({
      language,
      confirmations: [...confirmations.filter(({ id }) => id !== pending.id), confirmation],
    }));
  }

  const question = pending && {
    id: pending.text,
    heading: theirs('screen.confirmTitle', { step: place + 1, steps: conditions.length }),
    text: pending.text,
    note: explanation ? theirs(explanation) : undefined,
    answers: REPLIES.map((reply) => theirs(`screen.${reply}`)),
  };
  useMessage(yielding ? undefined : question, (index) => answer(index, 'customer'));
  const agreed = priced !== undefined && !pending;
  useCustomerView(
    useMemo(
      () => (agreed && !yielding ? { type: 'offers' as const, offers: [priced] } : null),
      [agreed, yielding, priced],
    ),
  );

  return (
    <StepFrame
      hint={t('hints.confirm')}
      nextLabel={t('confirm.issue')}
      busy={issuing}
      onNext={agreed ? onIssue : undefined}
    >
      <div className={classes.columns} data-wide="first">
        <Stack gap="xs">
          {failure && <Alert color="red">{describe(failure)}</Alert>}
          {conditions.map((condition, index) => {
            const given = confirmationOf(condition, visit.confirmations);
            return (
              <Paper
                key={condition.id}
                withBorder
                p="sm"
                className={classes.card}
                data-chosen={index === place || undefined}
              >
                <Group gap="xs" c={given ? 'teal' : undefined}>
                  {given ? <CircleCheck /> : <Circle />}
                  <Title order={2} fz="sm" flex={1}>
                    {t(`confirm.names.${condition.id}`)}
                  </Title>
                  {given && <Text size="xs">{t(`confirm.by.${given.by}`)}</Text>}
                </Group>
                <Text size="sm">{inOurWords[index]?.text}</Text>
                {index === place && (
                  <>
                    <Text size="sm" c="dimmed" lang={language}>
                      {language !== i18n.language && condition.text}
                    </Text>
                    {explanation && (
                      <Alert color="orange" py="xs" title={t('confirm.doubted')}>
                        {words(explanation)}
                      </Alert>
                    )}
                    <NumberedAnswers
                      language={language}
                      answers={REPLIES.map((reply) => ({
                        label: words(`screen.${reply}`),
                        theirs: theirs(`screen.${reply}`),
                      }))}
                      onAnswer={(reply) => answer(reply, 'staff')}
                    />
                  </>
                )}
              </Paper>
            );
          })}
        </Stack>
        <Stack>
          <DayInput
            label={t('visit.activation')}
            minDate={today}
            value={setting.activation}
            onChange={(activation) => edit({ activation })}
          />
          <ClosedNotice rules={policy.rules} activation={setting.activation} />
          <UsualPromises
            label={words('sections.promises')}
            value={promises.usual}
            onChange={(usual) => edit({ promises: { ...promises, usual } })}
          />
          <Textarea
            rows={2}
            maxLength={600}
            label={t('confirm.otherPromise')}
            description={t('confirm.otherPromiseHint')}
            value={promises.other}
            onChange={({ target }) => edit({ promises: { ...promises, other: target.value } })}
          />
        </Stack>
      </div>
    </StepFrame>
  );
}
