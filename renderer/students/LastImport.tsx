import { Button, CloseButton, Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { showDone } from '../controls/notify.tsx';
import { type Output, useCommand } from '../controls/operations.ts';
import classes from './students.module.css';

export type Imported = Output<'students.import'>;

/** It stays, unlike a notice: a wrong column is often seen only after a student or two has been opened. */
export function LastImport({ imported, onDone }: { imported: Imported; onDone(): void }) {
  const { t } = useTranslation(['students', 'common']);
  const { added, updated, receipt } = imported;
  const undo = useCommand('students.undoImport', {
    onSuccess({ kept }) {
      onDone();
      showDone(kept > 0 ? t('import.undoneBut', { n: kept }) : t('import.undone'));
    },
  });
  return (
    <Group role="status" className={classes.lastImport} gap="xs" px="lg" py={6} wrap="nowrap">
      <Text size="sm">{t('import.done', { added, updated })}</Text>
      <Button
        size="compact-sm"
        variant="subtle"
        flex="none"
        loading={undo.isPending}
        onClick={() => undo.mutate({ receipt })}
      >
        {t('common:undo')}
      </Button>
      <CloseButton ml="auto" aria-label={t('common:close')} onClick={onDone} />
    </Group>
  );
}
