import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '../controls/operations.ts';
import { PdfActions } from '../pdf/PdfActions.tsx';
import classes from './accounts.module.css';

/** Shown once: the desk keeps no copy of it. */
export function RecoveryKey({ value, onDone }: { value: string; onDone(): void }) {
  const { t, i18n } = useTranslation(['accounts', 'common']);
  const [isSafe, setSafe] = useState(false);
  return (
    <Modal opened size={560} title={t('key.title')} withCloseButton={false} onClose={() => {}}>
      <Stack>
        <Text size="sm">{t('key.why')}</Text>
        <output className={classes.key} aria-label={t('key.title')}>
          {value}
        </output>
        <PdfActions file={() => call('accounts.recoverySheet', { recoveryKey: value, language: i18n.language })} />
        <Text size="sm" c="dimmed">
          {t('key.keep')}
        </Text>
        <Group justify="space-between" wrap="nowrap">
          <Checkbox
            label={t('key.isSafe')}
            checked={isSafe}
            onChange={(event) => setSafe(event.currentTarget.checked)}
          />
          <Button flex="none" disabled={!isSafe} onClick={onDone}>
            {t('common:done')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
