import { ActionIcon, Button, Chip, Group, NumberInput, Select, Stack, Text } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Day } from '#core/calendar.ts';
import { MOST_LINES } from '#core/reservations/reservation.ts';
import { type Output, useLiveAnswer } from '../controls/operations.ts';

export type ListedItem = Output<'reservations.items'>[number];

export interface Pick {
  sku: string | null;
  quantity: number;
}

/** The items of an order. An appointment has just one. */
export function OrderLines({
  items,
  picks,
  onChange,
}: {
  items: ListedItem[];
  picks: Pick[];
  onChange(picks: Pick[]): void;
}) {
  const { t } = useTranslation(['reservations', 'common']);
  const isSingle = items[0]?.type === 'appointment';
  const labelOf = ({ name, type, free }: ListedItem) =>
    type === 'stock' ? `${name} · ${t('freeCount', { free: Math.max(0, free) })}` : name;
  return (
    <Stack gap={6} align="start">
      {picks.map((pick, index) => (
        <Group key={index} w="100%" gap="sm" align="end" wrap="nowrap">
          <Select
            required
            searchable
            flex={1}
            label={index === 0 && t('item')}
            aria-label={t('item')}
            limit={50}
            nothingFoundMessage={t('common:nothingFound')}
            data={items
              .filter(({ sku }) => sku === pick.sku || picks.every((other) => other.sku !== sku))
              .map((item) => ({ value: item.sku, label: labelOf(item) }))}
            value={pick.sku}
            onChange={(sku) => onChange(picks.with(index, { ...pick, sku }))}
          />
          {!isSingle && (
            <NumberInput
              w={96}
              label={index === 0 && t('quantity')}
              aria-label={t('quantity')}
              hideControls
              min={1}
              max={1000}
              allowDecimal={false}
              allowNegative={false}
              value={pick.quantity || ''}
              onChange={(quantity) => onChange(picks.with(index, { ...pick, quantity: Number(quantity) }))}
            />
          )}
          {picks.length > 1 && (
            <ActionIcon
              size={36}
              variant="subtle"
              color="gray"
              aria-label={t('common:remove')}
              onClick={() => onChange(picks.toSpliced(index, 1))}
            >
              <X />
            </ActionIcon>
          )}
        </Group>
      ))}
      {!isSingle && picks.length < Math.min(items.length, MOST_LINES) && (
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<Plus />}
          onClick={() => onChange([...picks, { sku: null, quantity: 1 }])}
        >
          {t('anotherItem')}
        </Button>
      )}
    </Stack>
  );
}

export function Slots({
  sku,
  day,
  value,
  onChange,
}: {
  sku: string;
  day: Day;
  value: string | null;
  onChange(time: string): void;
}) {
  const { t } = useTranslation('reservations');
  const slots = useLiveAnswer('reservations.slots', { sku, day }).data;
  if (slots?.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {t('noSlots')}
      </Text>
    );
  return (
    <Chip.Group multiple={false} value={value} onChange={onChange}>
      <Group gap={6} role="radiogroup" aria-label={t('time')} className="figures">
        {slots?.map(({ time, free }) => (
          <Chip key={time} name="slot" value={time} radius="md" icon={null} disabled={free <= 0}>
            {time}
          </Chip>
        ))}
      </Group>
    </Chip.Group>
  );
}
