import { Alert, Button, Divider, Drawer, Group, Stack, Text } from '@mantine/core';
import { Printer } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { chargesOf, noticesOf, periodOf } from '#core/reservations/wording.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { languageOf, useFormats } from '../controls/language.ts';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { PdfModal } from '../pdf/PdfModal.tsx';
import { RecordState } from '../sync/RecordState.tsx';
import { colourOf, StandingBadge } from './StandingBadge.tsx';
import { Steps } from './Steps.tsx';

export function ReservationDrawer({ id, onClose }: { id: string; onClose(): void }) {
  const { t } = useTranslation('reservations');
  const receipt = useCommand('reservations.receipt');
  return (
    <>
      <Drawer
        opened={!receipt.data}
        position="right"
        size={500}
        title={
          <Group component="span" gap="xs">
            {t('reservation')}
            <RecordState kind="reservation" id={id} />
          </Group>
        }
        onClose={onClose}
        transitionProps={{ duration: 0 }}
      >
        <Boundary>
          <Details id={id} printing={receipt.isPending} onPrint={(language) => receipt.mutate({ id, language })} />
        </Boundary>
      </Drawer>
      {receipt.data && <PdfModal file={receipt.data} onClose={receipt.reset} />}
    </>
  );
}

function Details({ id, printing, onPrint }: { id: string; printing: boolean; onPrint(language: string): void }) {
  const { t } = useTranslation('reservations');
  const formats = useFormats();
  const view = useAnswer('reservations.get', { id });
  const { account, payments, customer } = view;
  const language = languageOf(view.language);
  const notices = noticesOf(view);
  const amount = (label: string, won: number, bold = false, key = label) => (
    <Group key={key} justify="space-between" wrap="nowrap" fw={bold ? 700 : undefined}>
      <span>{label}</span>
      <span style={{ whiteSpace: 'nowrap' }}>{formats.won(won)}</span>
    </Group>
  );

  return (
    <Stack gap="md" className="figures">
      <Group gap="xs">
        <Text fz={26} fw={700}>
          {view.code}
        </Text>
        <StandingBadge of={view} />
        <Button
          variant="default"
          ml="auto"
          leftSection={<Printer />}
          loading={printing}
          onClick={() => onPrint(language.code)}
        >
          {t('printReceipt')}
        </Button>
      </Group>
      {notices.length > 0 && (
        <Alert role="status" color={account.toRefund > 0 ? 'red' : colourOf(view)} py={8}>
          {notices.map((words) => (
            <div key={words(t)}>{words(t)}</div>
          ))}
        </Alert>
      )}
      <Stack gap={6}>
        {view.lines.map((line) => (
          <div key={line.sku}>
            <Text fw={700}>{`${line.name} × ${line.quantity}`}</Text>
            {periodOf(line, formats)}
          </div>
        ))}
        <Text size="sm" c="dimmed">
          {[t(`types.${view.type}`), language.name, customer?.name, customer?.reach].filter(Boolean).join(' · ')}
        </Text>
        {view.imeis.length > 0 && <Text size="sm" c="dimmed">{`${t('imei')} ${view.imeis.join(', ')}`}</Text>}
      </Stack>
      {(account.total > 0 || payments.length > 0) && (
        <Stack gap={6}>
          <Divider />
          {chargesOf(view).map(([label, won]) => amount(t(label), won))}
          {payments.map(({ id: key, amount: won, method, at, personName }) =>
            amount(
              [t(won < 0 ? 'refund' : 'payment'), t(`methods.${method}`), formats.moment(at), personName]
                .filter(Boolean)
                .join(' · '),
              -won,
              false,
              key,
            ),
          )}
          <Divider />
          {account.toRefund > 0
            ? amount(t('toRefund'), account.toRefund, true)
            : amount(t('toPay'), account.toPay, true)}
        </Stack>
      )}
      <Steps view={view} lastMethod={payments.at(-1)?.method} />
    </Stack>
  );
}
