import { Alert, Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { Boxes, TriangleAlert } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Consent } from '#core/accounts/consent.ts';
import { type Day, dayInSeoul } from '#core/calendar.ts';
import { type ReservationType, TYPES } from '#core/reservations/reservation.ts';
import { ConsentBox } from '../accounts/ConsentBox.tsx';
import { useDraft } from '../controls/autosave.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { Choice } from '../controls/Choice.tsx';
import { DayInput } from '../controls/DayInput.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats, useLanguage } from '../controls/language.ts';
import { LanguageSelect } from '../controls/LanguageSelect.tsx';
import { describe } from '../controls/notify.tsx';
import { useAnswer, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { OrderLines, type Pick, Slots } from './OrderLines.tsx';
import { type Money, TenderFields } from './TenderFields.tsx';

export interface Start {
  type: ReservationType;
  sku?: string;
  day?: Day;
  language?: string;
  /** A hold under this quote, which gives it its price and its customer. */
  quote?: string;
}

interface Props {
  start: Start;
  onMade(id: string): void;
  onClose(): void;
}

interface Draft {
  key: string;
  type: ReservationType;
  picks: Pick[] | null;
  from: Day | null;
  to: Day | null;
  time: string | null;
  language: string | null;
  name: string;
  reach: string;
  consent?: Consent;
  money: Money;
}

export function OrderDialog(props: Props) {
  const { t } = useTranslation(['reservations', 'common']);
  return (
    <Modal opened size={620} title={t('new')} closeOnClickOutside={false} onClose={props.onClose}>
      <Boundary>
        <OrderForm {...props} />
      </Boundary>
    </Modal>
  );
}

function OrderForm({ start, onMade, onClose }: Props) {
  const { t } = useTranslation(['reservations', 'common']);
  const { won } = useFormats();
  const [today] = useState(() => dayInSeoul(Date.now()));
  const [key] = useState(() => crypto.randomUUID());
  const [draft, setDraft] = useDraft<Draft>(`reservation:${Object.values(start).join()}`, {
    key,
    type: start.type,
    picks: null,
    from: start.day ?? today,
    to: start.day ?? today,
    time: null,
    language: null,
    name: '',
    reach: '',
    money: { amount: null, method: 'card' },
  });
  const change = (more: Partial<Draft>) => setDraft((last) => ({ ...last, ...more }));
  const { type, from, to, time, name, reach, consent, money } = draft;

  const items = useAnswer('reservations.items').filter((item) => item.type === type);
  const suggested =
    items.find(({ sku }) => sku === start.sku) ?? (items.length === 1 && !start.quote ? items[0] : undefined);
  const picks = draft.picks ?? [{ sku: suggested?.sku ?? null, quantity: 1 }];
  const first = items.find(({ sku }) => sku === picks[0]?.sku);
  const staffLanguage = useLanguage().code;
  const language = draft.language ?? start.language ?? first?.language ?? staffLanguage;
  const period = { stock: {}, appointment: { from, time }, rental: { from, to } }[type];
  const lines = picks.map(({ sku, quantity }) => ({ sku: sku ?? '', quantity, ...period }));
  const isComplete = lines.every((line) => Object.values(line).every(Boolean));
  const estimating = useLiveAnswer('reservations.estimate', { lines }, { enabled: isComplete, throwOnError: false });
  const estimate = isComplete && !estimating.error ? estimating.data : undefined;
  const isNamed = name.trim() !== '' || reach.trim() !== '';

  const reserving = useCommand('reservations.reserve', {
    onSuccess({ id }) {
      setDraft(null);
      onMade(id);
    },
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    const payment = money.amount && type !== 'appointment' ? { amount: money.amount, method: money.method } : undefined;
    reserving.mutate({
      key: draft.key,
      lines,
      language,
      quote: start.quote,
      payment,
      customer: isNamed && consent ? { name, reach, consent } : undefined,
    });
  }
  function discard() {
    setDraft(null);
    onClose();
  }

  return (
    <Stack component="form" gap="sm" onSubmit={submit}>
      {!start.quote && (
        <Choice
          label={t('type')}
          among={TYPES}
          value={type}
          nameOf={(value) => t(`types.${value}`)}
          onChange={(next) => change({ type: next, picks: null, time: null })}
        />
      )}
      {items.length === 0 ? (
        <EmptyState icon={Boxes} title={t('noItems')} hint={t('noItemsHint')}>
          <Button variant="default" onClick={() => navigate('reservations', { tab: 'stock' })}>
            {t('tabs.stock')}
          </Button>
        </EmptyState>
      ) : (
        <>
          <OrderLines items={items} picks={picks} onChange={(next) => change({ picks: next, time: null })} />
          <Group grow gap="sm" align="end">
            {type !== 'stock' && (
              <DayInput
                required
                label={t(type === 'rental' ? 'from' : 'common:date')}
                minDate={today}
                value={from}
                onChange={(day) => change({ from: day, time: null, ...(day && (!to || to < day) && { to: day }) })}
              />
            )}
            {type === 'rental' && (
              <DayInput
                required
                label={t('to')}
                minDate={from ?? today}
                value={to}
                onChange={(day) => change({ to: day })}
              />
            )}
            <LanguageSelect
              label={t('common:customerLanguage')}
              value={language}
              onChange={(code) => change({ language: code })}
            />
          </Group>
          {type === 'appointment' && first && from && (
            <Slots sku={first.sku} day={from} value={time} onChange={(chosen) => change({ time: chosen })} />
          )}
          <Group grow gap="sm" align="end">
            <TextInput
              label={t('customerName')}
              required={isNamed}
              withAsterisk={false}
              maxLength={120}
              value={name}
              onChange={(event) => change({ name: event.currentTarget.value })}
            />
            <TextInput
              label={t('reach')}
              maxLength={120}
              value={reach}
              onChange={(event) => change({ reach: event.currentTarget.value })}
            />
          </Group>
          {isNamed && (
            <ConsentBox
              purpose="contact"
              language={language}
              value={consent}
              onChange={(given) => change({ consent: given })}
            />
          )}
          {type !== 'appointment' && (
            <TenderFields label={t('paidNow')} value={money} onChange={(next) => change({ money: next })} />
          )}
          {isComplete && (estimating.error || estimate?.sku) && (
            <Alert color="orange" py={8} icon={<TriangleAlert />}>
              {estimating.error
                ? describe(estimating.error)
                : t('looksFull', { name: items.find(({ sku }) => sku === estimate?.sku)?.name })}
            </Alert>
          )}
          <Group gap="xs" mt={4}>
            <Text size="sm" flex={1} className="figures" role="status">
              {type === 'rental' && estimate && (
                <>
                  <b>{won(estimate.rent + estimate.deposit)}</b>
                  {estimate.deposit > 0 && ` · ${t('withDeposit', { amount: estimate.deposit })}`}
                </>
              )}
            </Text>
            <Button variant="default" onClick={discard}>
              {t('common:cancel')}
            </Button>
            <Button type="submit" disabled={!estimate || (isNamed && !consent)} loading={reserving.isPending}>
              {t('reserve')}
            </Button>
          </Group>
        </>
      )}
    </Stack>
  );
}
