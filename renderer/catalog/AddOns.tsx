import { Button, Group, NumberInput, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import { PackagePlus, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AddOn, LONGEST_NAME } from '#core/catalog/offer.ts';
import { DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { FormDialog } from '../controls/FormDialog.tsx';
import { useFormats } from '../controls/language.ts';
import { showDone } from '../controls/notify.tsx';
import { call, type Input, useAnswer, useCommand } from '../controls/operations.ts';
import { WonInput } from '../controls/WonInput.tsx';

type Draft = Input<'catalog.saveAddOn'>;
const BLANK: Draft = { carrier: '', name: '', amount: 0, period: 'monthly', keepMonths: 0, penalty: 0 };

export function AddOns({ manages }: { manages: boolean }) {
  const { t } = useTranslation(['catalog', 'common']);
  const { won } = useFormats();
  const addOns = useAnswer('catalog.addOns');
  const [opened, setOpened] = useState<Draft>();
  return (
    <>
      <Group px={20} py="sm" justify="space-between" wrap="nowrap">
        <Text size="sm" c="dimmed">
          {t('addOn.hint')}
        </Text>
        {manages && (
          <Button variant="default" flex="none" leftSection={<Plus />} onClick={() => setOpened(BLANK)}>
            {t('common:add')}
          </Button>
        )}
      </Group>
      <DataTable
        label={t('tabs.addOns')}
        items={addOns}
        keyOf={({ id }) => id}
        onOpen={manages ? (addOn) => setOpened(addOn) : undefined}
        empty={<EmptyState icon={PackagePlus} title={t('addOn.empty')} />}
        columns={[
          { title: t('addOn.name'), width: '2fr', cell: ({ name }) => name },
          { title: t('fields.carrier'), cell: ({ carrier }) => carrier || t('common:all') },
          { title: t('addOn.period'), cell: ({ period }) => t(`addOn.${period}`) },
          { title: t('addOn.amount'), align: 'end', cell: ({ amount }) => won(amount) },
          { title: t('addOn.keepMonths'), align: 'end', cell: ({ keepMonths }) => keepMonths || '—' },
          { title: t('addOn.penalty'), align: 'end', cell: ({ penalty }) => (penalty ? won(penalty) : '—') },
        ]}
      />
      {opened && <AddOnForm initial={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function AddOnForm({ initial, onClose }: { initial: Draft; onClose(): void }) {
  const { t } = useTranslation(['catalog', 'common']);
  const [draft, setDraft] = useState(initial);
  const change = (more: Partial<Draft>) => setDraft({ ...draft, ...more });
  const saving = useCommand('catalog.saveAddOn', { onSuccess: onClose });
  const carriers = new Set(
    [draft.carrier, ...useAnswer('catalog.devices').map(({ carrier }) => carrier)].filter(Boolean),
  );

  async function remove(id: string) {
    await call('catalog.removeAddOn', { id });
    showDone(t('common:deleted'), () => call('catalog.saveAddOn', { ...initial, id: undefined }));
    onClose();
  }

  const { id } = initial;
  return (
    <FormDialog
      title={t('addOn.title')}
      saving={saving.isPending}
      onSave={() => saving.mutate(draft)}
      onClose={onClose}
      aside={
        id && (
          <Button variant="subtle" color="red" onClick={() => void remove(id)}>
            {t('common:delete')}
          </Button>
        )
      }
    >
      <SimpleGrid cols={2} spacing="sm" style={{ alignItems: 'end' }}>
        <TextInput
          required
          data-autofocus
          label={t('addOn.name')}
          maxLength={LONGEST_NAME}
          value={draft.name}
          onChange={(event) => change({ name: event.currentTarget.value })}
        />
        <Select
          label={t('fields.carrier')}
          data={[{ value: '', label: t('common:all') }, ...carriers]}
          value={draft.carrier}
          onChange={(carrier) => change({ carrier: carrier ?? '' })}
        />
        <WonInput
          label={t('addOn.amount')}
          value={draft.amount || null}
          placeholder="0"
          onChange={(amount) => change({ amount: amount ?? 0 })}
        />
        <Select
          label={t('addOn.period')}
          data={AddOn.shape.period.options.map((value) => ({ value, label: t(`addOn.${value}`) }))}
          value={draft.period}
          onChange={(period) => period && change({ period })}
        />
        <NumberInput
          hideControls
          label={t('addOn.keepMonths')}
          min={0}
          max={48}
          allowDecimal={false}
          value={draft.keepMonths}
          onChange={(months) => change({ keepMonths: Number(months) })}
        />
        <WonInput
          label={t('addOn.penalty')}
          value={draft.penalty || null}
          placeholder="0"
          onChange={(penalty) => change({ penalty: penalty ?? 0 })}
        />
      </SimpleGrid>
    </FormDialog>
  );
}
