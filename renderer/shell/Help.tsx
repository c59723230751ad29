import { Badge, Button, Kbd, Stack, Table, Text, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Loading } from '../controls/Boundary.tsx';
import { saveFile } from '../controls/files.ts';
import { describe } from '../controls/notify.tsx';
import { useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';

const COLORS = { ok: 'green', skipped: 'gray', problem: 'red' };

const SHORTCUTS = [
  ['menu.find', 'Ctrl+K'],
  ['search', 'Ctrl+F'],
  ['menu.swap', 'F2'],
  ['menu.clear', 'F4'],
  ['menu.lock', 'Ctrl+L'],
  ['back', 'Alt+←'],
  ['menu.settings', 'Ctrl+,'],
  ['menu.help', 'F1'],
] as const;

export function Help() {
  const { t } = useTranslation();
  const { data, isFetching, refetch } = useLiveAnswer('desk.doctor', undefined, { gcTime: 0 });
  const save = (report: string) => saveFile({ name: 'changgu-report.txt', bytes: new TextEncoder().encode(report) });
  return (
    <Page
      title={t('menu.help')}
      tools={
        data && (
          <Text size="sm" c="dimmed">
            {t('help.version', { version: data.version })}
          </Text>
        )
      }
      actions={
        <>
          <Button variant="default" loading={isFetching} onClick={() => void refetch()}>
            {t('help.checkAgain')}
          </Button>
          <Button disabled={!data} onClick={() => data && void save(data.report)}>
            {t('help.saveReport')}
          </Button>
        </>
      }
    >
      <Stack maw={720} gap="xs">
        <Title order={2}>{t('help.health')}</Title>
        <Text size="sm" c="dimmed">
          {t('help.reportHint')}
        </Text>
        {!data && <Loading />}
        <Table>
          <Table.Tbody>
            {data?.findings.map(({ check, state, problem }) => (
              <Table.Tr key={check}>
                <Table.Td>
                  {t(`help.checks.${check}`)}
                  {problem && (
                    <Text size="sm" c="red">
                      {describe(problem)}
                    </Text>
                  )}
                </Table.Td>
                <Table.Td ta="end" w={170}>
                  <Badge color={COLORS[state]}>{t(`help.states.${state}`)}</Badge>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Title order={2} mt="lg">
          {t('help.shortcuts')}
        </Title>
        <Table>
          <Table.Tbody>
            {SHORTCUTS.map(([action, keys]) => (
              <Table.Tr key={action}>
                <Table.Td>{t(action)}</Table.Td>
                <Table.Td ta="end">
                  <Kbd>{keys}</Kbd>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Stack>
    </Page>
  );
}
