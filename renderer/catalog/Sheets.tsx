import { Badge, Button } from '@mantine/core';
import { FileSpreadsheet } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats } from '../controls/language.ts';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { useLabels } from './labels.ts';

const COLOURS = { inForce: 'blue', scheduled: 'teal', incomplete: 'orange', replaced: 'gray', undone: 'gray' } as const;

export function Sheets({ manages }: { manages: boolean }) {
  const { t } = useTranslation(['catalog', 'common']);
  const labels = useLabels();
  const { day, number } = useFormats();
  const undoing = useCommand('catalog.undo');
  return (
    <DataTable
      label={t('tabs.sheets')}
      items={useAnswer('catalog.sheets')}
      keyOf={({ id }) => id}
      empty={<EmptyState icon={FileSpreadsheet} title={t('noSheets')} />}
      columns={[
        { title: t('source'), width: '1.5fr', cell: ({ source }) => labels.source(source) },
        { title: t('import.from'), cell: ({ effectiveOn }) => day(effectiveOn) },
        {
          title: t('common:status'),
          cell: ({ state }) => <Badge color={COLOURS[state]}>{t(`sheetStates.${state}`)}</Badge>,
        },
        { title: t('tabs.offers'), width: '110px', align: 'end', cell: ({ offerCount }) => number(offerCount) },
        {
          title: t('common:undo'),
          width: '200px',
          align: 'end',
          cell: ({ id, state }) =>
            manages &&
            state !== 'replaced' && (
              <Button
                size="compact-sm"
                variant="subtle"
                onClick={() => undoing.mutate({ id, undone: state !== 'undone' })}
              >
                {t(state === 'undone' ? 'restore' : 'undoImport')}
              </Button>
            ),
        },
      ]}
    />
  );
}
