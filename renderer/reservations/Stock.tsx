import { Badge, Button, Group, Text } from '@mantine/core';
import { Boxes, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type ReservationType, TYPES } from '#core/reservations/reservation.ts';
import { Choice } from '../controls/Choice.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats } from '../controls/language.ts';
import { useAnswer } from '../controls/operations.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { useMay } from '../controls/session.ts';
import { ItemForm } from './ItemForm.tsx';
import { Movements } from './Movements.tsx';
import type { ListedItem } from './OrderLines.tsx';
import { PhoneForm } from './PhoneForm.tsx';

const NEW = '';

export function Stock() {
  const { t } = useTranslation(['reservations', 'common']);
  const { won, number } = useFormats();
  const [type, setType] = useState<ReservationType>('stock');
  const [query, setQuery] = useState('');
  const [opened, setOpened] = useState<string>();
  const mayEdit = useMay()('manage') || type === 'stock';
  const all = useAnswer('reservations.items');
  const words = query.normalize().toLowerCase().split(' ');
  const items = all
    .filter((item) => item.type === type && words.every((word) => item.name.toLowerCase().includes(word)))
    .sort((a, b) => a.name.localeCompare(b.name));
  const item = all.find(({ sku }) => sku === opened);
  const close = () => setOpened(undefined);

  const figure = (title: string, cell: Column<ListedItem>['cell']): Column<ListedItem> => ({
    title,
    cell,
    align: 'end',
  });
  const overbooking = figure(t('items.overbooking'), (each) => each.overbooking);
  const columns: Record<ReservationType, Column<ListedItem>[]> = {
    stock: [
      {
        title: t('common:status'),
        width: '190px',
        cell: ({ otherCount, free }) =>
          otherCount !== null ? (
            <Badge color="orange">{t('stock.recount')}</Badge>
          ) : (
            free < 0 && <Badge color="red">{t('stock.short')}</Badge>
          ),
      },
      figure(t('stock.onHand'), ({ onHand }) => number(onHand)),
      figure(t('stock.held'), ({ held }) => number(held)),
      figure(t('stock.free'), ({ free }) => (
        <Text span inherit fw={700} c={free > 0 ? undefined : 'red'}>
          {number(free)}
        </Text>
      )),
    ],
    appointment: [
      figure(t('items.hours'), ({ opens, closes }) => `${opens}–${closes}`),
      figure(t('items.slotMinutes'), ({ slotMinutes }) => slotMinutes),
      figure(t('items.perSlot'), ({ units }) => units),
      overbooking,
    ],
    rental: [
      figure(t('items.units'), ({ units }) => number(units)),
      figure(t('items.dailyPrice'), ({ dailyPrice }) => won(dailyPrice)),
      figure(t('deposit'), ({ deposit }) => won(deposit)),
      overbooking,
    ],
  };

  return (
    <>
      <Group px={20} py="sm" gap="xs">
        <SearchField value={query} onChange={setQuery} />
        <Choice
          label={t('type')}
          among={TYPES}
          value={type}
          nameOf={(value) => t(`groups.${value}`)}
          onChange={setType}
        />
        {mayEdit && (
          <Button variant="default" ml="auto" leftSection={<Plus />} onClick={() => setOpened(NEW)}>
            {t('common:add')}
          </Button>
        )}
      </Group>
      <DataTable
        label={t(`groups.${type}`)}
        items={items}
        keyOf={({ sku }) => sku}
        onOpen={mayEdit ? ({ sku }) => setOpened(sku) : undefined}
        empty={
          <EmptyState
            icon={Boxes}
            title={t(query ? 'common:nothingFound' : 'noItems')}
            hint={query ? undefined : t(`items.hints.${type}`)}
          />
        }
        columns={[{ title: t('item'), width: '3fr', cell: ({ name }) => name }, ...columns[type]]}
      />
      {opened !== undefined && type !== 'stock' && <ItemForm type={type} item={item} onClose={close} />}
      {opened === NEW && type === 'stock' && <PhoneForm onClose={close} />}
      {item?.type === 'stock' && <Movements item={item} onClose={close} />}
    </>
  );
}
