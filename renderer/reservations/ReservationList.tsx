import { Group, Text } from '@mantine/core';
import { CalendarClock, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ReservationView } from '#core/reservations/views.ts';
import { periodOf } from '#core/reservations/wording.ts';
import { Choice } from '../controls/Choice.tsx';
import { DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats } from '../controls/language.ts';
import { useLiveAnswer } from '../controls/operations.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { StandingBadge } from './StandingBadge.tsx';

const SHOWS = ['open', 'refunds', 'all'] as const;

export const itemsOf = ({ lines }: ReservationView) =>
  lines.map(({ name, quantity }) => (quantity > 1 ? `${name} × ${quantity}` : name)).join(', ');

export function ReservationList({ onOpen }: { onOpen(id: string): void }) {
  const { t } = useTranslation(['reservations', 'common']);
  const { won, shortDay, moment } = useFormats();
  const [show, setShow] = useState<(typeof SHOWS)[number]>('open');
  const [query, setQuery] = useState('');
  const found = useLiveAnswer('reservations.find', { show, query }).data;
  const refunds = useLiveAnswer('reservations.find', { show: 'refunds' }).data?.length;
  const labelOf = (each: typeof show) =>
    each === 'refunds' && refunds ? `${t('shows.refunds')} · ${refunds}` : t(`shows.${each}`);

  function when({ lines: [line], state, verdict }: ReservationView) {
    if (line?.from) return periodOf(line, { day: shortDay });
    return state === 'awaiting' && verdict.expiresAt ? t('until', { until: moment(verdict.expiresAt) }) : '';
  }

  return (
    <>
      <Group px={20} py="sm" gap="xs">
        <SearchField w={300} placeholder={t('search')} value={query} onChange={setQuery} />
        <Choice
          label={t('common:status')}
          among={SHOWS}
          value={query.trim() ? 'all' : show}
          nameOf={labelOf}
          onChange={(next) => {
            setShow(next);
            setQuery('');
          }}
        />
      </Group>
      {found && (
        <DataTable
          label={t('title')}
          items={found}
          keyOf={({ id }) => id}
          onOpen={({ id }) => onOpen(id)}
          empty={
            query || show === 'refunds' ? (
              <EmptyState icon={SearchX} title={t('common:nothingFound')} />
            ) : (
              <EmptyState icon={CalendarClock} title={t('empty.title')} hint={t('empty.hint')} />
            )
          }
          columns={[
            { title: t('code'), width: '100px', cell: ({ code }) => <b>{code}</b> },
            { title: t('type'), width: '124px', cell: ({ type }) => t(`types.${type}`) },
            { title: t('item'), width: '2fr', cell: itemsOf },
            { title: t('when'), width: '1.4fr', cell: when },
            { title: t('common:status'), width: '160px', cell: (each) => <StandingBadge of={each} /> },
            {
              title: t('toPay'),
              width: '180px',
              align: 'end',
              cell: ({ account: { toPay, toRefund } }) =>
                toRefund > 0 ? (
                  <Text span inherit c="red" fw={700}>{`${t('refund')} ${won(toRefund)}`}</Text>
                ) : (
                  toPay > 0 && won(toPay)
                ),
            },
          ]}
        />
      )}
    </>
  );
}
