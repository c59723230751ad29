import { Button, Group, Paper, Stack, Text, TextInput } from '@mantine/core';
import { type FormEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Method } from '#core/reservations/reservation.ts';
import { mayBecome, wentThrough } from '#core/reservations/states.ts';
import type { ReservationView } from '#core/reservations/views.ts';
import { useCommand } from '../controls/operations.ts';
import { useMay } from '../controls/session.ts';
import { type Money, TenderFields } from './TenderFields.tsx';

/** None of these can be taken back, so each opens a small form before it is recorded. */
type Step = 'pay' | 'handOver' | 'came' | 'refund' | 'returned' | 'cancel' | 'paymentFailed';

function stepsOf(view: ReservationView, mayRefund: boolean): Step[] {
  const { type, status, state, open, account } = view;
  const isWaiting = open && (state === 'awaiting' || state === 'paid');
  const steps: (Step | false)[] = [
    account.toRefund > 0 && (mayRefund || wentThrough(view)) && 'refund',
    isWaiting && status === 'confirmed' && (type === 'appointment' ? 'came' : 'handOver'),
    mayBecome(view, 'returned') && 'returned',
    (account.toPay > 0 || (isWaiting && type === 'stock')) && 'pay',
    mayBecome(view, 'paymentFailed') && 'paymentFailed',
    isWaiting && 'cancel',
  ];
  return steps.filter((step) => step !== false);
}

/** What staff can do next with a reservation. */
export function Steps({ view, lastMethod }: { view: ReservationView; lastMethod?: Method }) {
  const { t } = useTranslation('reservations');
  const [step, setStep] = useState<Step>();
  const may = useMay();
  const steps = stepsOf(view, may('manage'));
  if (step && steps.includes(step))
    return <StepForm view={view} step={step} lastMethod={lastMethod} onEnd={() => setStep(undefined)} />;
  return (
    <Group gap="xs">
      {steps.map((each, index) => (
        <Button
          key={each}
          variant={index === 0 && each !== 'cancel' ? 'filled' : 'default'}
          onClick={() => setStep(each)}
        >
          {t(`steps.${each}`)}
        </Button>
      ))}
    </Group>
  );
}

function StepForm({
  view,
  step,
  lastMethod = 'card',
  onEnd,
}: {
  view: ReservationView;
  step: Step;
  lastMethod?: Method;
  onEnd(): void;
}) {
  const { t } = useTranslation(['reservations', 'common']);
  const { id, type, state, account } = view;
  const may = useMay();
  // What counter staff call off waits as a refund for a manager to make.
  const givesBack = step === 'refund' || (step === 'cancel' && account.paid > 0 && may('manage'));
  const owed = step === 'refund' ? account.toRefund : givesBack ? account.paid : account.toPay;
  const takesMoney = givesBack || step === 'pay' || (step === 'handOver' && owed > 0);
  const [key] = useState(() => crypto.randomUUID());
  const [money, setMoney] = useState<Money>({ amount: owed || null, method: lastMethod });
  const [imeis, setImeis] = useState('');

  const options = { onSuccess: onEnd };
  const commands = {
    pay: useCommand('reservations.pay', options),
    refund: useCommand('reservations.refund', options),
    giveBack: useCommand('reservations.giveBack', options),
    handOver: useCommand('reservations.handOver', options),
    advance: useCommand('reservations.advance', options),
  };
  function submit(event: FormEvent) {
    event.preventDefault();
    const tender = { key, amount: money.amount ?? 0, method: money.method };
    if (givesBack && wentThrough(view)) commands.giveBack.mutate({ id, tender });
    else if (givesBack) commands.refund.mutate({ id, tender, cancel: step === 'cancel' });
    else if (step === 'pay') commands.pay.mutate({ id, tender });
    else if (step === 'cancel') commands.advance.mutate({ id, state: state === 'paid' ? 'refunded' : 'cancelled' });
    else if (step === 'returned' || step === 'paymentFailed') commands.advance.mutate({ id, state: step });
    else
      commands.handOver.mutate({
        id,
        tender: takesMoney ? tender : undefined,
        imeis: imeis.replace(/[\s-]/g, '').match(/[^,]{1,15}/g) ?? [],
      });
  }

  return (
    <Paper component="form" withBorder p="sm" bg="var(--surface)" onSubmit={submit}>
      <Stack gap="sm">
        <Text size="sm" fw={700}>
          {t(`steps.${step}`)}
        </Text>
        {(step === 'cancel' || step === 'paymentFailed') && <Text size="sm">{t('releases')}</Text>}
        {step === 'handOver' && type === 'stock' && (
          <TextInput
            autoFocus
            label={t('imei')}
            description={t('imeiHint')}
            inputMode="numeric"
            value={imeis}
            onChange={(event) => setImeis(event.currentTarget.value)}
          />
        )}
        {takesMoney && (
          <TenderFields
            label={t(givesBack ? 'refundedNow' : 'paidNow')}
            fixed={step === 'handOver'}
            value={money}
            onChange={setMoney}
          />
        )}
        <Group gap="xs" justify="end">
          <Button variant="default" onClick={onEnd}>
            {t('common:back')}
          </Button>
          <Button
            type="submit"
            autoFocus={step !== 'handOver' || type !== 'stock'}
            disabled={(step === 'pay' || step === 'refund') && !money.amount}
            loading={Object.values(commands).some(({ isPending }) => isPending)}
          >
            {t('record')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
