import { Autocomplete, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { stockItem } from '#core/reservations/reservation.ts';
import { FormDialog } from '../controls/FormDialog.tsx';
import { useCommand, useLiveAnswer } from '../controls/operations.ts';
import { CountInput } from './CountInput.tsx';

/** Names come from the catalogue, so that a quote finds its phone. */
export function PhoneForm({ onClose }: { onClose(): void }) {
  const { t } = useTranslation(['reservations', 'catalog']);
  const [phone, setPhone] = useState({ carrier: '', model: '', storage: '', colour: '' });
  const [received, setReceived] = useState(1);
  const devices = useLiveAnswer('catalog.devices', undefined).data ?? [];
  const saving = useCommand('reservations.saveItem', { onSuccess: onClose });

  function save() {
    saving.mutate({ item: stockItem(phone), isNew: true, received });
  }
  const name = (field: 'carrier' | 'model' | 'storage', among = devices) => (
    <Autocomplete
      required={field === 'model'}
      label={t(`catalog:fields.${field}`)}
      maxLength={60}
      limit={30}
      data={[...new Set(among.map((device) => device[field]).filter(Boolean))]}
      value={phone[field]}
      onChange={(text) => setPhone({ ...phone, [field]: text })}
    />
  );

  return (
    <FormDialog title={t('stock.add')} saving={saving.isPending} onSave={save} onClose={onClose}>
      <SimpleGrid cols={2} spacing="sm">
        {name('carrier')}
        {name('model')}
        {name(
          'storage',
          devices.filter(({ model }) => model === phone.model),
        )}
        <TextInput
          label={t('stock.colour')}
          maxLength={30}
          value={phone.colour}
          onChange={(event) => setPhone({ ...phone, colour: event.currentTarget.value })}
        />
        <CountInput label={t('stock.onHand')} value={received} onChange={setReceived} />
      </SimpleGrid>
    </FormDialog>
  );
}
