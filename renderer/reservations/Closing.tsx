import { Alert, Anchor, Button, Group, Paper, SimpleGrid, Stack, Table, Text, Title } from '@mantine/core';
import { Download, Wallet } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dayInSeoul } from '#core/calendar.ts';
import type { Takings } from '#core/reservations/closing.ts';
import { METHODS } from '#core/reservations/reservation.ts';
import { DayInput } from '../controls/DayInput.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { saveFile } from '../controls/files.ts';
import { useFormats, useLanguage } from '../controls/language.ts';
import { useCommand, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { addressOf } from '../controls/route.ts';
import { WonInput } from '../controls/WonInput.tsx';

export function Closing() {
  const { t } = useTranslation(['reservations', 'common']);
  const { won } = useFormats();
  const language = useLanguage().code;
  const [today] = useState(() => dayInSeoul(Date.now()));
  const [day, setDay] = useState(today);
  const takings = useLiveAnswer('reservations.takings', { day }).data;
  const exporting = useCommand('reservations.takingsWorkbook', {
    onSuccess: (bytes) => saveFile({ name: `${t('closing.title')} ${day}.xlsx`, bytes }),
  });

  return (
    <Page
      title={t('closing.title')}
      tools={
        <DayInput
          w={130}
          aria-label={t('common:date')}
          maxDate={today}
          value={day}
          onChange={(next) => next && setDay(next)}
        />
      }
      actions={
        <Button
          variant="default"
          leftSection={<Download />}
          disabled={!takings?.entries.length}
          loading={exporting.isPending}
          onClick={() => exporting.mutate({ day, language })}
        >
          {t('common:export')}
        </Button>
      }
    >
      {takings && (
        <Stack gap="lg" maw={1040} className="figures">
          <SimpleGrid cols={3} spacing="sm">
            {(['taken', 'refunded', 'net'] as const).map((total) => (
              <Paper key={total} p="md" bg="var(--surface)">
                <Text size="sm" c="dimmed">
                  {t(`closing.${total}`)}
                </Text>
                <Text fz={26} fw={700}>
                  {won(takings[total])}
                </Text>
              </Paper>
            ))}
          </SimpleGrid>
          {takings.refundsToMake > 0 && (
            <Alert role="status" color="orange" py={8}>
              {t('closing.refundsLeft', { number: takings.refundsToMake })}
            </Alert>
          )}
          {takings.entries.length > 0 ? (
            <People takings={takings} />
          ) : (
            <EmptyState icon={Wallet} title={t('closing.empty')} />
          )}
          <CloseForm key={takings.day} takings={takings} />
          {takings.entries.length > 0 && <Entries takings={takings} />}
        </Stack>
      )}
    </Page>
  );
}

function People({ takings }: { takings: Takings }) {
  const { t } = useTranslation('reservations');
  const { won } = useFormats();
  const titles = [
    ...METHODS.map((method) => t(`methods.${method}`)),
    t('closing.taken'),
    t('closing.refunded'),
    t('closing.net'),
  ];
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('closing.person')}</Table.Th>
          {titles.map((title) => (
            <Table.Th key={title} ta="end">
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {takings.people.map(({ id, name, methods, taken, refunded, net }) => (
          <Table.Tr key={id}>
            <Table.Td>{name || '—'}</Table.Td>
            {[...METHODS.map((method) => methods[method]), taken, refunded].map((amount, index) => (
              <Table.Td key={titles[index]} ta="end">
                {won(amount)}
              </Table.Td>
            ))}
            <Table.Td ta="end" fw={700}>
              {won(net)}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function CloseForm({ takings: { day, closing, entries, methods } }: { takings: Takings }) {
  const { t } = useTranslation('reservations');
  const [cashCounted, setCashCounted] = useState(closing?.cashCounted ?? null);
  const closeDay = useCommand('reservations.closeDay');
  const late = closing ? entries.length - closing.entries : 0;

  function submit(event: FormEvent) {
    event.preventDefault();
    closeDay.mutate({ day, cashCounted });
  }

  return (
    <Paper component="form" withBorder p="md" onSubmit={submit}>
      <Group align="end" gap="md">
        <WonInput w={240} label={t('closing.cashCounted')} value={cashCounted} onChange={setCashCounted} />
        <Text size="sm" flex={1} mb={8}>
          {t('closing.cashExpected', { amount: methods.cash })}
          {cashCounted !== null && cashCounted !== methods.cash && (
            <Text
              span
              inherit
              c="red"
              fw={700}
            >{` · ${t('closing.difference', { amount: cashCounted - methods.cash })}`}</Text>
          )}
        </Text>
        <Button type="submit" variant={closing && late === 0 ? 'default' : 'filled'} loading={closeDay.isPending}>
          {t(closing ? 'closing.again' : 'closing.close')}
        </Button>
      </Group>
      {closing && (
        <Text size="sm" mt="xs" role="status" c={late > 0 ? 'orange' : 'dimmed'}>
          {[
            t('closing.closedAt', { at: closing.at }),
            closing.personName,
            late > 0 && t('closing.late', { number: late }),
          ]
            .filter(Boolean)
            .join(' · ')}
        </Text>
      )}
    </Paper>
  );
}

function Entries({ takings }: { takings: Takings }) {
  const { t } = useTranslation('reservations');
  const { won, time } = useFormats();
  return (
    <section>
      <Title order={2} mb={4}>
        {t('closing.entries')}
      </Title>
      <Table>
        <Table.Thead>
          <Table.Tr>
            {[t('time'), t('closing.person'), t('code'), t('type'), t('method')].map((title) => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
            <Table.Th ta="end">{t('amount')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {takings.entries.map(({ id, at, personName, reservation, code, method, amount }) => (
            <Table.Tr key={id}>
              <Table.Td>{time(at)}</Table.Td>
              <Table.Td>{personName || '—'}</Table.Td>
              <Table.Td>
                <Anchor inherit href={addressOf('reservations', { id: reservation })}>
                  {code}
                </Anchor>
              </Table.Td>
              <Table.Td>{t(amount < 0 ? 'refund' : 'payment')}</Table.Td>
              <Table.Td>{t(`methods.${method}`)}</Table.Td>
              <Table.Td ta="end" c={amount < 0 ? 'red' : undefined}>
                {won(amount)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </section>
  );
}
