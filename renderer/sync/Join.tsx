import { Alert, Button, FileButton, Group, Progress, Stack, Text, Textarea } from '@mantine/core';
import { FileKey } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { readFile } from '../controls/files.ts';
import { describe } from '../controls/notify.tsx';
import { useAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { useSession } from '../controls/session.ts';
import { useJoin } from './joining.ts';

export function Join() {
  const { t } = useTranslation('sync');
  const { name, areas, progress } = useAnswer('sync.status');
  const { isSample } = useSession();
  const [code, setCode] = useState('');
  const join = useJoin();

  async function joinByFile(file: File | null | undefined) {
    if (file) join.mutate({ invitation: new TextDecoder().decode((await readFile(file)).bytes) });
  }

  return (
    <Page title={t('join.title')}>
      <Stack
        maw={620}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          if (event.dataTransfer.files.length > 0) event.preventDefault();
          void joinByFile(event.dataTransfer.files[0]);
        }}
      >
        {name !== null && !join.isPending && (
          <Alert role="status" title={t('joinedAs', { name })}>
            {areas.map((area) => t(`areas.${area}`)).join(', ')}
            <Text size="sm" mt={4}>
              {t('join.again')}
            </Text>
          </Alert>
        )}
        <Text size="sm" c="dimmed">
          {t('join.hint')}
        </Text>
        {isSample && <Alert color="orange">{t('join.sampleWarning')}</Alert>}
        <Textarea
          label={t('join.code')}
          placeholder="changgu:…"
          rows={4}
          spellCheck={false}
          value={code}
          error={join.error && describe(join.error)}
          onChange={(event) => setCode(event.currentTarget.value)}
        />
        <Group gap="xs">
          <Button
            disabled={code.trim() === ''}
            loading={join.isPending}
            onClick={() => join.mutate({ invitation: code })}
          >
            {t('join.join')}
          </Button>
          <FileButton accept=".json,.txt" onChange={(file) => void joinByFile(file)}>
            {(open) => (
              <Button {...open} variant="default" leftSection={<FileKey />} disabled={join.isPending}>
                {t('join.byFile')}
              </Button>
            )}
          </FileButton>
        </Group>
        {join.isPending && progress && (
          <div>
            <Progress value={(100 * progress.done) / (progress.total || 1)} aria-label={t('record.syncing')} />
            <Text size="sm" c="dimmed" mt={4}>
              {t('advice.downloading')}
            </Text>
          </div>
        )}
      </Stack>
    </Page>
  );
}
