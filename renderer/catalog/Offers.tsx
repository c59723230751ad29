import { Alert, Button, Group, Select, Text } from '@mantine/core';
import { Download, Plus, SearchX, Tags, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { GridRow } from '#core/catalog/grid.ts';
import { BY_HAND, SIGNUPS } from '#core/catalog/offer.ts';
import { EmptyState } from '../controls/EmptyState.tsx';
import { saveFile } from '../controls/files.ts';
import { type Input, useAnswer, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { useLabels } from './labels.ts';
import { OfferForm } from './OfferForm.tsx';
import { OfferGrid } from './OfferGrid.tsx';

export function Offers({ manages }: { manages: boolean }) {
  const { t } = useTranslation(['catalog', 'common']);
  const labels = useLabels();
  const sources = useAnswer('catalog.sources');
  const [filter, setFilter] = useState<Omit<Input<'catalog.grid'>, 'page'>>({ query: '' });
  const [opened, setOpened] = useState<GridRow | 'new'>();
  const first = useLiveAnswer('catalog.grid', { ...filter, page: 0 }).data;
  const exporting = useCommand('catalog.export', {
    onSuccess: (bytes) => saveFile({ name: `${t('title')}.xlsx`, bytes }),
  });
  const isFiltered = Object.values(filter).some(Boolean);

  return (
    <>
      <Group px={20} py="sm" gap="xs">
        <SearchField
          placeholder={t('searchOffers')}
          value={filter.query ?? ''}
          onChange={(query) => setFilter({ ...filter, query })}
        />
        <Select
          w={170}
          aria-label={t('fields.signup')}
          value={filter.signup ?? ''}
          data={[
            { value: '', label: t('allSignups') },
            ...SIGNUPS.map((value) => ({ value, label: t(`signups.${value}`) })),
          ]}
          onChange={(chosen) => setFilter({ ...filter, signup: SIGNUPS.find((each) => each === chosen) })}
        />
        <Select
          w={170}
          aria-label={t('source')}
          value={filter.source ?? ''}
          data={[
            { value: '', label: t('allSources') },
            ...[...sources.map(({ name }) => name), BY_HAND].map((value) => ({ value, label: labels.source(value) })),
          ]}
          onChange={(source) => setFilter({ ...filter, source: source || undefined })}
        />
        <Text size="sm" c="dimmed" role="status" flex={1}>
          {first && t('offerCount', { count: first.total })}
        </Text>
        {manages && (
          <>
            <Button
              variant="default"
              leftSection={<Download />}
              disabled={!first?.total}
              loading={exporting.isPending}
              onClick={() => exporting.mutate(filter)}
            >
              {t('common:export')}
            </Button>
            <Button variant="default" leftSection={<Plus />} onClick={() => setOpened('new')}>
              {t('common:add')}
            </Button>
          </>
        )}
      </Group>
      {sources
        .filter(({ stale }) => stale)
        .map(({ name, effectiveOn }) => (
          <Alert key={name} role="status" color="orange" icon={<TriangleAlert />} mx={20} mb="xs" py={8} flex="none">
            {t('stale', { source: labels.source(name), date: effectiveOn })}
          </Alert>
        ))}
      {first?.total === 0 &&
        (isFiltered ? (
          <EmptyState icon={SearchX} title={t('common:nothingFound')} />
        ) : (
          <EmptyState icon={Tags} title={t('empty.title')} hint={t(manages ? 'empty.hint' : 'empty.askManager')} />
        ))}
      {first && first.total > 0 && (
        <OfferGrid filter={filter} total={first.total} editable={manages} onOpen={setOpened} />
      )}
      {opened && <OfferForm offer={opened === 'new' ? undefined : opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
