import { Alert, Badge, Button, Group, Paper, Progress, SimpleGrid, Stack, Tabs, Text } from '@mantine/core';
import { RefreshCw } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Status } from '#core/sync/status.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { useFormats } from '../controls/language.ts';
import { describe } from '../controls/notify.tsx';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { Checks } from './Checks.tsx';
import { Entries } from './Entries.tsx';
import { Resolver } from './Resolver.tsx';
import { StateDot, StateName } from './ServerState.tsx';
import { useElapsed, useWording } from './wording.ts';

const LISTS = ['conflict', 'refused', 'pending'] as const;

export function SyncPage({ params }: { params: Params }) {
  const { t } = useTranslation('sync');
  const status = useAnswer('sync.status');
  const syncNow = useCommand('sync.now');
  const may = useMay();
  if (params.conflict) return <Resolver seq={Number(params.conflict)} />;

  const isAlone = status.server === 'alone';
  const counts = { conflict: status.conflicts, refused: status.refused, pending: status.pending };
  const tab = params.tab ?? LISTS.find((list) => counts[list] > 0) ?? 'pending';
  const action = isAlone ? (
    may('own') && <Button onClick={() => navigate('join')}>{t('join.title')}</Button>
  ) : (
    <Button
      variant="default"
      leftSection={<RefreshCw />}
      loading={syncNow.isPending}
      onClick={() => syncNow.mutate({ retries: 0 })}
    >
      {t('syncNow')}
    </Button>
  );
  return (
    <Page title={t('title')} actions={action}>
      <Stack maw={920}>
        <Standing status={status} />
        {status.serverLoss && <Loss {...status.serverLoss} />}
        {isAlone ? (
          <Checks />
        ) : (
          <Tabs
            value={tab}
            keepMounted={false}
            onChange={(next) => navigate('sync', { tab: next ?? undefined }, { replace: true })}
          >
            <Tabs.List>
              {LISTS.map((list) => (
                <Tabs.Tab
                  key={list}
                  value={list}
                  rightSection={
                    counts[list] > 0 && <Badge color={list === 'pending' ? 'gray' : 'red'}>{counts[list]}</Badge>
                  }
                >
                  {t(`${list}.title`)}
                </Tabs.Tab>
              ))}
              <Tabs.Tab value="checks">{t('checks.title')}</Tabs.Tab>
            </Tabs.List>
            {LISTS.map((list) => (
              <Tabs.Panel key={list} value={list}>
                <Boundary>
                  <Entries state={list} total={counts[list]} />
                </Boundary>
              </Tabs.Panel>
            ))}
            <Tabs.Panel value="checks" pt="md">
              <Boundary>
                <Checks />
              </Boundary>
            </Tabs.Panel>
          </Tabs>
        )}
      </Stack>
    </Page>
  );
}

function Standing({ status }: { status: Status }) {
  const { t } = useTranslation('sync');
  const { duration } = useWording();
  const { server, name, problem, progress, lag, oldestPendingAge, asOf } = status;
  return (
    <Paper withBorder p="md">
      <Group gap={8}>
        <StateDot server={server} />
        <Text fw={700} size="lg">
          <StateName {...status} />
        </Text>
        {name && (
          <Text size="sm" c="dimmed" ml="auto">
            {t('joinedAs', { name })}
          </Text>
        )}
      </Group>
      <Text size="sm" c="dimmed" mt={4}>
        {server === 'failing' ? describe(problem) : t(`advice.${server}`)}{' '}
        {status.isDownloading && t('advice.downloading')}
      </Text>
      {progress && (
        <Progress mt="sm" value={(100 * progress.done) / (progress.total || 1)} aria-label={t('record.syncing')} />
      )}
      {server !== 'alone' && (
        <SimpleGrid component="dl" cols={3} mt="md" mb={0}>
          <Figure label={t('figures.oldest')}>
            {oldestPendingAge === null ? '—' : <Age since={asOf - oldestPendingAge} />}
          </Figure>
          <Figure label={t('figures.lag')}>{lag ? duration(lag.last) : '—'}</Figure>
          <Figure label={t('figures.worstLag')}>{lag ? duration(lag.worst) : '—'}</Figure>
        </SimpleGrid>
      )}
    </Paper>
  );
}

function Age({ since }: { since: number }) {
  return useWording().duration(useElapsed(since));
}

function Figure({ label, children }: { label: string; children: React.ReactNode }) {
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" fw={600}>
        {children}
      </Text>
    </div>
  );
}

function Loss({ at, records }: NonNullable<Status['serverLoss']>) {
  const { t } = useTranslation(['sync', 'common']);
  const dismiss = useCommand('sync.dismissLoss');
  return (
    <Alert
      color="orange"
      title={t('loss.title')}
      withCloseButton
      closeButtonLabel={t('common:close')}
      onClose={() => dismiss.mutate()}
    >
      {t('loss.text', { when: useFormats().moment(at), n: records })}
    </Alert>
  );
}
