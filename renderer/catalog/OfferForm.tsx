import { Autocomplete, Button, Checkbox, NumberInput, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { GridRow } from '#core/catalog/grid.ts';
import { BILLINGS, BY_HAND, type DealerTerms, LARGEST_AMOUNT, LONGEST_NAME, SIGNUPS } from '#core/catalog/offer.ts';
import { FormDialog } from '../controls/FormDialog.tsx';
import { showDone } from '../controls/notify.tsx';
import { call, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { WonInput } from '../controls/WonInput.tsx';

const BLANK: DealerTerms = {
  carrier: '',
  model: '',
  storage: '',
  plan: '',
  signup: 'new',
  billing: 'postpaid',
  data: null,
  monthlyFee: null,
  price: null,
  carrierSubsidy: null,
  shopSubsidy: null,
  contractDiscount: null,
  simFee: null,
  rebate: null,
};
const AMOUNTS = [
  'monthlyFee',
  'contractDiscount',
  'simFee',
  'price',
  'carrierSubsidy',
  'shopSubsidy',
  'rebate',
] as const;

export function OfferForm({ offer, onClose }: { offer?: GridRow; onClose(): void }) {
  const { t } = useTranslation('catalog');
  const [changes, setChanges] = useState<Partial<DealerTerms>>({});
  const terms = { ...BLANK, ...offer, ...changes };
  const change = (more: Partial<DealerTerms>) => setChanges({ ...changes, ...more });
  const carriers = [...new Set(useLiveAnswer('catalog.devices', undefined).data?.map(({ carrier }) => carrier))];
  const adding = useCommand('catalog.add', { onSuccess: onClose });
  const editing = useCommand('catalog.edit', { onSuccess: onClose });

  function save() {
    if (offer) editing.mutate([{ id: offer.id, source: offer.source, ...changes }]);
    else adding.mutate(terms);
  }

  async function withdraw({ id, source }: GridRow) {
    await call('catalog.edit', [{ id, source, withdrawn: true }]);
    showDone(t('withdrawnDone'), () => call('catalog.edit', [{ id, source, withdrawn: false }]));
    onClose();
  }

  const name = (field: 'model' | 'storage' | 'plan', more?: object) => (
    <TextInput
      label={t(`fields.${field}`)}
      maxLength={LONGEST_NAME}
      value={terms[field]}
      onChange={(event) => change({ [field]: event.currentTarget.value })}
      {...more}
    />
  );
  return (
    <FormDialog
      title={t(offer ? 'editOffer' : 'addOffer')}
      width={720}
      saving={adding.isPending || editing.isPending}
      onSave={save}
      onClose={onClose}
      aside={
        offer && (
          <Button variant="subtle" color="red" onClick={() => void withdraw(offer)}>
            {t('withdraw')}
          </Button>
        )
      }
    >
      <SimpleGrid cols={3} spacing="sm" style={{ alignItems: 'end' }}>
        <Autocomplete
          required
          data-autofocus
          label={t('fields.carrier')}
          openOnFocus={false}
          maxLength={LONGEST_NAME}
          data={carriers}
          value={terms.carrier}
          onChange={(carrier) => change({ carrier })}
        />
        {name('model', { placeholder: t('simOnly') })}
        {name('storage')}
        {name('plan', { required: true })}
        <Select
          label={t('fields.signup')}
          data={SIGNUPS.map((value) => ({ value, label: t(`signups.${value}`) }))}
          value={terms.signup}
          onChange={(signup) => signup && change({ signup })}
        />
        <Select
          label={t('fields.billing')}
          data={BILLINGS.map((value) => ({ value, label: t(`billings.${value}`) }))}
          value={terms.billing}
          onChange={(billing) => billing && change({ billing })}
        />
        {AMOUNTS.map((field) => (
          <WonInput
            key={field}
            label={t(`fields.${field}`)}
            placeholder={t(field === 'contractDiscount' ? 'byRule' : 'unknown')}
            allowNegative={field === 'shopSubsidy' || field === 'rebate'}
            max={LARGEST_AMOUNT}
            value={terms[field]}
            onChange={(amount) => change({ [field]: amount })}
          />
        ))}
        <NumberInput
          hideControls
          label={t('fields.data')}
          allowNegative={false}
          disabled={terms.data === 'unlimited'}
          value={typeof terms.data === 'number' ? terms.data : ''}
          onValueChange={({ floatValue }, { source }) => source !== 'prop' && change({ data: floatValue ?? null })}
        />
        <Checkbox
          mb={8}
          label={t('unlimited')}
          checked={terms.data === 'unlimited'}
          onChange={(event) => change({ data: event.currentTarget.checked ? 'unlimited' : null })}
        />
      </SimpleGrid>
      {offer && offer.source !== BY_HAND && (
        <Text size="sm" c="dimmed">
          {t('editLasts')}
        </Text>
      )}
    </FormDialog>
  );
}
