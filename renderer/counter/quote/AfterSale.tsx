import { Button, Divider, Group, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DayInput } from '../../controls/DayInput.tsx';
import { useFormats } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, type Output, useCommand } from '../../controls/operations.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';
import { useToday } from '../today.ts';

/** Recording that the line started, and what ending it would cost. */
export function AfterSale({ quote }: { quote: Output<'counter.quote'> }) {
  const { t } = useTranslation(['counter', 'common']);
  const formats = useFormats();
  const today = useToday();
  const { id, soldOn } = quote;
  const [activation, setActivation] = useState(soldOn ?? quote.deal.activation ?? today);
  const [departure, setDeparture] = useState(today);
  const leaving = useCommand('counter.leavingSheet');

  async function setSold(day: string | null) {
    await call('counter.setSold', { id, activation: day });
    showDone(t(day ? 'sale.recorded' : 'sale.takenBack'), () => call('counter.setSold', { id, activation: soldOn }));
  }

  return (
    <>
      <Divider my="xs" />
      <Title order={3}>{t('sale.title')}</Title>
      {soldOn ? (
        <Group justify="space-between" gap="xs">
          <Text size="sm">{t('sale.startedOn', { date: formats.shortDay(soldOn) })}</Text>
          <Button size="compact-sm" variant="subtle" onClick={() => setSold(null)}>
            {t('common:undo')}
          </Button>
        </Group>
      ) : (
        <Group gap="xs" align="flex-end" wrap="nowrap">
          <DayInput
            flex={1}
            label={t('visit.activation')}
            value={activation}
            onChange={(day) => setActivation(day ?? today)}
          />
          <Button variant="default" onClick={() => setSold(activation)}>
            {t('sale.record')}
          </Button>
        </Group>
      )}
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <DayInput flex={1} label={t('sale.leaveOn')} value={departure} onChange={(day) => setDeparture(day ?? today)} />
        <Button
          variant="default"
          loading={leaving.isPending}
          onClick={() => leaving.mutate({ id, activation: soldOn ?? activation, departure })}
        >
          {t('sale.leavingSheet')}
        </Button>
      </Group>
      <PdfModal file={leaving.data} onClose={leaving.reset} />
    </>
  );
}
