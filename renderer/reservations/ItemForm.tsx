import { ActionIcon, Button, Chip, Group, Input, Select, SimpleGrid, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Item, skuOf } from '#core/reservations/reservation.ts';
import { FormDialog } from '../controls/FormDialog.tsx';
import { languageOf, useLanguage } from '../controls/language.ts';
import { LanguageSelect } from '../controls/LanguageSelect.tsx';
import { useCommand } from '../controls/operations.ts';
import { WonInput } from '../controls/WonInput.tsx';
import { CountInput } from './CountInput.tsx';
import { RemoveItem } from './RemoveItem.tsx';

interface Props {
  type: 'rental' | 'appointment';
  item?: Item;
  onClose(): void;
}

const NO_SHOWS_PERCENT = 10;
const HALF_HOURS = Array.from({ length: 48 }, (_, index) => new Date(index * 1_800_000).toISOString().slice(11, 16));

export function ItemForm({ type, item, onClose }: Props) {
  const { t } = useTranslation(['reservations', 'common']);
  const { code, name: languageName, weekdays } = useLanguage();
  const [draft, setDraft] = useState<Item>(() => {
    const blank = Item.parse({ sku: type, type, name: languageName, units: 1 });
    return (
      item ?? { ...blank, ...(type === 'rental' ? { name: '' } : { language: code, overbooking: NO_SHOWS_PERCENT }) }
    );
  });
  const change = (more: Partial<Item>) => setDraft((last) => ({ ...last, ...more }));
  const saving = useCommand('reservations.saveItem', { onSuccess: onClose });
  const { surge } = draft;

  function save() {
    saving.mutate({ item: { ...draft, sku: item?.sku ?? skuOf(draft.name) }, isNew: !item });
  }
  const count = (
    field: 'units' | 'overbooking' | 'holdHours' | 'slotMinutes',
    label: string,
    min: number,
    max: number,
  ) => (
    <CountInput
      label={label}
      min={min}
      max={max}
      value={draft[field]}
      onChange={(value) => change({ [field]: value })}
    />
  );
  const hour = (field: 'opens' | 'closes') => (
    <Select
      label={t(`items.${field}`)}
      data={HALF_HOURS}
      value={draft[field]}
      onChange={(time) => time && change({ [field]: time })}
    />
  );

  return (
    <FormDialog
      title={t(`types.${type}`)}
      width={660}
      saving={saving.isPending}
      onSave={save}
      onClose={onClose}
      aside={item && <RemoveItem item={item} onDone={onClose} />}
    >
      <SimpleGrid cols={2} spacing="sm" style={{ alignItems: 'end' }}>
        {type === 'appointment' && (
          <LanguageSelect
            label={t('common:language')}
            value={draft.language ?? code}
            onChange={(language) => change({ language, ...(!item && { name: languageOf(language).name }) })}
          />
        )}
        <TextInput
          required
          data-autofocus
          label={t('items.name')}
          maxLength={120}
          value={draft.name}
          onChange={(event) => change({ name: event.currentTarget.value })}
        />
        {count('units', t(type === 'rental' ? 'items.units' : 'items.perSlot'), 0, 1_000_000)}
        {type === 'rental' ? (
          <>
            <WonInput
              label={t('items.dailyPrice')}
              max={1_000_000}
              placeholder="0"
              value={draft.dailyPrice || null}
              onChange={(won) => change({ dailyPrice: won ?? 0 })}
            />
            <WonInput
              label={t('deposit')}
              max={5_000_000}
              placeholder="0"
              value={draft.deposit || null}
              onChange={(won) => change({ deposit: won ?? 0 })}
            />
            {count('holdHours', t('items.holdHours'), 1, 720)}
          </>
        ) : (
          <>
            {count('slotMinutes', t('items.slotMinutes'), 10, 240)}
            {hour('opens')}
            {hour('closes')}
          </>
        )}
        {count('overbooking', t('items.overbooking'), 0, 100)}
      </SimpleGrid>

      {type === 'appointment' && (
        <Input.Wrapper label={t('items.closedOn')} labelElement="div">
          <Chip.Group
            multiple
            value={draft.closedOn.map(String)}
            onChange={(days) => change({ closedOn: days.map(Number).sort() })}
          >
            <Group gap={6} role="group" aria-label={t('items.closedOn')}>
              {weekdays.map((name, weekday) => (
                <Chip key={name} value={String(weekday)} radius="md">
                  {name}
                </Chip>
              ))}
            </Group>
          </Chip.Group>
        </Input.Wrapper>
      )}
      {surge.map((step, index) => (
        <Group key={`${index}/${surge.length}`} gap="sm" align="end" wrap="nowrap">
          <CountInput
            flex={1}
            label={t('items.occupancy')}
            min={1}
            max={200}
            value={step.occupancy}
            onChange={(occupancy) => change({ surge: surge.with(index, { ...step, occupancy }) })}
          />
          <CountInput
            flex={1}
            label={t('items.raise')}
            max={500}
            value={step.raise}
            onChange={(raise) => change({ surge: surge.with(index, { ...step, raise }) })}
          />
          <ActionIcon
            size={36}
            variant="subtle"
            color="gray"
            aria-label={t('common:remove')}
            onClick={() => change({ surge: surge.toSpliced(index, 1) })}
          >
            <X />
          </ActionIcon>
        </Group>
      ))}
      {type === 'rental' && surge.length < 10 && (
        <Button
          size="compact-sm"
          variant="subtle"
          mr="auto"
          leftSection={<Plus />}
          onClick={() => change({ surge: [...surge, { occupancy: 80, raise: 20 }] })}
        >
          {t('items.addSurge')}
        </Button>
      )}
    </FormDialog>
  );
}
