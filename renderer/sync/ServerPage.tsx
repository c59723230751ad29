import { Alert, Button, FileInput, Group, PasswordInput, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Address } from '#core/server/connection.ts';
import { describe, showDone } from '../controls/notify.tsx';
import { useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { Members } from './Members.tsx';

/** The owner's address holds the database's password, so it lives in this screen's state and is never saved. */
export function ServerPage() {
  const { t } = useTranslation(['sync', 'common']);
  const [form, setForm] = useState({ postgres: '', redis: '', ca: undefined as string | undefined });
  const [connected, setConnected] = useState<Address>();
  const [problem, setProblem] = useState<unknown>();
  const address = { postgres: form.postgres, ca: form.ca };
  const members = useCommand('sync.members', { onSuccess: (_, at) => setConnected(at), onError: setProblem });
  const setUp = useCommand('sync.setUpServer', {
    onSuccess() {
      showDone(t('server.isReady'));
      members.mutate(address);
    },
    onError: setProblem,
  });
  const isBusy = members.isPending || setUp.isPending;
  const attempt = (work: () => void) => () => {
    setProblem(undefined);
    work();
  };

  if (connected)
    return (
      <Page title={t('server.title')} onBack={() => setConnected(undefined)}>
        <Members address={connected} />
      </Page>
    );
  return (
    <Page title={t('server.title')}>
      <Stack maw={620}>
        <Text size="sm" c="dimmed">
          {t('server.hint')}
        </Text>
        {(['postgres', 'redis'] as const).map((name) => (
          <PasswordInput
            key={name}
            label={t(`server.${name}`)}
            description={t(`server.${name}Hint`)}
            placeholder={name === 'postgres' ? 'postgres://owner:…@host/changgu' : 'rediss://:…@host'}
            visibilityToggleButtonProps={{ 'aria-label': t('server.reveal'), tabIndex: 0 }}
            value={form[name]}
            onChange={(event) => setForm({ ...form, [name]: event.currentTarget.value })}
          />
        ))}
        <FileInput
          label={t('server.ca')}
          description={t('server.caHint')}
          accept=".pem,.crt,.cer"
          clearable
          clearButtonProps={{ 'aria-label': t('common:remove') }}
          onChange={async (file) => {
            const ca = await file?.text();
            setForm((now) => ({ ...now, ca }));
          }}
        />
        {problem !== undefined && <Alert color="red">{describe(problem)}</Alert>}
        <Group gap="xs">
          <Button
            disabled={form.postgres === '' || isBusy}
            loading={setUp.isPending}
            onClick={attempt(() => setUp.mutate({ ...address, redis: form.redis.trim() || undefined }))}
          >
            {t('server.setUp')}
          </Button>
          <Button
            variant="default"
            disabled={form.postgres === '' || isBusy}
            loading={members.isPending}
            onClick={attempt(() => members.mutate(address))}
          >
            {t('server.manage')}
          </Button>
        </Group>
      </Stack>
    </Page>
  );
}
