import { Alert, Button, Modal, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dayInSeoul } from '#core/calendar.ts';
import { saveAll } from '../controls/autosave.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { describe, showDone } from '../controls/notify.tsx';
import { call, queries, useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { useSession } from '../controls/session.ts';
import { Restore } from './Restore.tsx';
import { Section } from './Section.tsx';

function Last({ madeAt }: { madeAt: number | null | undefined }) {
  const { t } = useTranslation('accounts');
  return <Text size="sm">{madeAt ? t('backup.last', { madeAt }) : t('backup.noneYet')}</Text>;
}

export function Backup() {
  const { t } = useTranslation(['accounts', 'common']);
  const { isSample } = useSession();
  const [latest] = useAnswer('accounts.shelf');
  const { secondFolder, copiedAt, saved, failure } = useAnswer('accounts.backupState');
  const [restoring, setRestoring] = useState(false);
  const daily = useCommand('accounts.backUpDaily', { onSuccess: () => queries.invalidateQueries() });
  const setFolder = useCommand('accounts.setSecondFolder', { onSuccess: () => daily.mutate() });
  const backUp = useCommand('accounts.backUp', { onSuccess: () => showDone(t('backup.done')) });

  async function chooseFolder() {
    const path = await call('window.choosePath', { to: 'folder' });
    if (path) setFolder.mutate({ path });
  }
  async function saveBackup() {
    const path = await call('window.choosePath', { to: 'save', name: `${dayInSeoul(Date.now())}.changgu` });
    await saveAll();
    if (path) backUp.mutate({ path });
  }

  const folderButtons = (
    <>
      {secondFolder && (
        <Button variant="subtle" color="gray" onClick={() => setFolder.mutate({})}>
          {t('common:remove')}
        </Button>
      )}
      <Button
        variant={secondFolder ? 'default' : 'filled'}
        loading={daily.isPending}
        onClick={() => void chooseFolder()}
      >
        {t('backup.chooseFolder')}
      </Button>
    </>
  );
  const saveButton = (
    <Button variant="default" loading={backUp.isPending} onClick={() => void saveBackup()}>
      {t('backup.now')}
    </Button>
  );
  const restoreButton = (
    <Button variant="default" onClick={() => setRestoring(true)}>
      {t('restore.action')}
    </Button>
  );

  return (
    <Page title={t('backup.title')}>
      {failure && (
        <Alert color="red" title={t('backup.failed')} maw={760} mb="md">
          <Text size="sm" mb="xs">
            {describe(failure)}
          </Text>
          <Button size="xs" variant="default" loading={daily.isPending} onClick={() => daily.mutate()}>
            {t('common:retry')}
          </Button>
        </Alert>
      )}
      <Section title={t('backup.daily')} hint={t(isSample ? 'backup.notForSample' : 'backup.dailyHint')}>
        {!isSample && <Last madeAt={latest?.madeAt} />}
      </Section>
      {!isSample && (
        <Section title={t('backup.second')} hint={t('backup.secondHint')} control={folderButtons}>
          {secondFolder && (
            <Text size="sm" fw={700}>
              {secondFolder}
            </Text>
          )}
          {secondFolder && <Last madeAt={copiedAt} />}
        </Section>
      )}
      <Section
        title={t('backup.toFile')}
        hint={t(isSample ? 'backup.unprotected' : 'backup.toFileHint')}
        control={saveButton}
      >
        {saved && <Last madeAt={saved.madeAt} />}
      </Section>
      <Section title={t('restore.title')} hint={t('restore.overHint')} control={restoreButton} />
      <Modal opened={restoring} title={t('restore.title')} onClose={() => setRestoring(false)}>
        <Boundary>
          <Restore using="accounts.restoreOver" onDone={() => setRestoring(false)} />
        </Boundary>
      </Modal>
    </Page>
  );
}
