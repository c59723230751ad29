import { Alert, Button, Drawer, Group, Stack, Table, Text } from '@mantine/core';
import { type FormEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Movement } from '#core/reservations/reservation.ts';
import { shortCode } from '#core/reservations/states.ts';
import { useAutosave } from '../controls/autosave.ts';
import { Choice } from '../controls/Choice.tsx';
import { useFormats } from '../controls/language.ts';
import { call, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { CountInput } from './CountInput.tsx';
import type { ListedItem } from './OrderLines.tsx';
import { RemoveItem } from './RemoveItem.tsx';

/** One phone's stock: record a delivery, a sale or a count, and see those before. */
export function Movements({ item, onClose }: { item: ListedItem; onClose(): void }) {
  const { t } = useTranslation('reservations');
  const { moment, number } = useFormats();
  const { sku, name, onHand, held, free, otherCount } = item;
  const fresh = () => ({ key: crypto.randomUUID(), quantity: null as number | null });
  const [{ key, quantity }, setEntry] = useState(fresh);
  const [type, setType] = useState<Movement['type']>(otherCount === null ? 'received' : 'counted');
  const [holdHours, setHoldHours] = useAutosave(item.holdHours, (hours) =>
    call('reservations.saveItem', { item: { ...item, holdHours: hours } }),
  );
  const movements = useLiveAnswer('reservations.movements', { sku }).data ?? [];
  const moving = useCommand('reservations.move', { onSuccess: () => setEntry(fresh) });

  function submit(event: FormEvent) {
    event.preventDefault();
    if (quantity !== null) moving.mutate({ key, sku, type, quantity });
  }

  return (
    <Drawer opened position="right" size={500} title={name} onClose={onClose}>
      <Stack gap="md" className="figures">
        <Group grow>
          {Object.entries({ [t('stock.onHand')]: onHand, [t('stock.held')]: held, [t('stock.free')]: free }).map(
            ([label, units]) => (
              <div key={label}>
                <Text size="xs" c="dimmed">
                  {label}
                </Text>
                <Text fz={26} fw={700}>
                  {number(units)}
                </Text>
              </div>
            ),
          )}
        </Group>
        {otherCount !== null && (
          <Alert color="orange" py={8}>
            {t('stock.doubted', { onHand, other: otherCount })}
          </Alert>
        )}
        <Stack component="form" gap="xs" onSubmit={submit}>
          <Choice
            label={t('type')}
            among={Movement.shape.type.options}
            value={type}
            nameOf={(value) => t(`movements.${value}`)}
            onChange={setType}
          />
          <Group gap="xs" align="end">
            <CountInput
              key={key}
              autoFocus
              data-autofocus
              flex={1}
              label={t(type === 'counted' ? 'stock.found' : 'quantity')}
              min={type === 'counted' ? 0 : 1}
              value={quantity}
              onChange={(next) => setEntry({ key, quantity: next })}
            />
            <Button type="submit" loading={moving.isPending}>
              {t('record')}
            </Button>
          </Group>
        </Stack>
        <Table aria-label={t('stock.movements')}>
          <Table.Tbody>
            {movements.map(({ id, at, type, change, count, reservation }) => (
              <Table.Tr key={id}>
                <Table.Td c="dimmed">{moment(at)}</Table.Td>
                <Table.Td>
                  {[t(`movements.${type}`), count?.found, reservation && shortCode(reservation)]
                    .filter((part) => (part ?? null) !== null)
                    .join(' · ')}
                </Table.Td>
                <Table.Td ta="end">{`${change > 0 ? '+' : ''}${number(change)}`}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Group align="end" justify="space-between">
          <CountInput
            label={t('items.holdHours')}
            min={1}
            max={720}
            clampBehavior="strict"
            value={holdHours}
            onChange={(hours) => hours > 0 && setHoldHours(hours)}
          />
          {onHand === 0 && held === 0 && <RemoveItem item={item} onDone={onClose} />}
        </Group>
      </Stack>
    </Drawer>
  );
}
