import { Stack, Table, Text } from '@mantine/core';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { showDone } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { ImportDialog } from '../../sheets/ImportDialog.tsx';
import { useWording } from '../wording.ts';

export function ImportListings(props: { initial?: SheetSource; onClose(): void }) {
  const { t, title, category, price } = useWording();
  const summary = ({
    added,
    updated,
    unchanged,
    skipped,
  }: Record<'added' | 'updated' | 'unchanged' | 'skipped', number>) =>
    t('import.summary', { added, updated, unchanged }) + (skipped > 0 ? ` ${t('import.skipped', { skipped })}` : '');
  return (
    <ImportDialog
      {...props}
      title={t('import.title')}
      hint={t('import.hint')}
      preview={(source) => call('marketplace.import', { source, dryRun: true })}
      apply={async (source) => showDone(summary(await call('marketplace.import', { source })))}
    >
      {(preview) => (
        <Stack gap="xs">
          <Text fw={600}>{summary(preview)}</Text>
          <Table
            data={{
              head: (['seller', 'title', 'category', 'price'] as const).map((field) => t(`form.${field}`)),
              body: preview.first.map((row) => [
                row.seller,
                title(row).value,
                category(row.category ?? 'other'),
                price(row.price ?? 0),
              ]),
            }}
          />
        </Stack>
      )}
    </ImportDialog>
  );
}
