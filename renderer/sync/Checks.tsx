import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useFormats } from '../controls/language.ts';
import { describe } from '../controls/notify.tsx';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { useWording } from './wording.ts';
import classes from './sync.module.css';

const MODES = ['check', 'repair', 'rebuild'] as const;
const CHECKS_DRAWN = 40;
const UNREADABLE_LISTED = 20;

/** Reconciliation: what past checks found, and a new one on demand. */
export function Checks() {
  const { t } = useTranslation('sync');
  const wording = useWording();
  const formats = useFormats();
  const { trend, unreadable } = useAnswer('sync.drift');
  const reconcile = useCommand('sync.reconcile');
  const drawn = trend.slice(-CHECKS_DRAWN);
  const highest = Math.max(1, ...drawn.map(({ drift }) => drift));
  const outcomeOf = ({ at, drift, repaired }: (typeof trend)[number]) =>
    `${formats.moment(at)} · ${t(drift === 0 ? 'checks.clean' : repaired ? 'checks.repaired' : 'checks.found', { n: drift })}`;
  const last = trend.at(-1);

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('checks.hint')}
      </Text>
      <Text fw={600} role="status">
        {last ? outcomeOf(last) : t('checks.never')}
      </Text>
      {reconcile.data?.findings.map(({ kind, index, drift }) => (
        <Text key={`${kind}/${index}`} size="sm">
          {t(index === null ? 'checks.inRecords' : 'checks.inIndex', { kind: wording.kind(kind), n: drift })}
        </Text>
      ))}
      {drawn.length > 1 && (
        <div>
          <Text size="xs" c="dimmed" mb={4}>
            {t('checks.trend')}
          </Text>
          <div
            className={classes.trend}
            role="img"
            aria-label={`${t('checks.trend')}: ${drawn.map(({ drift }) => drift).join(', ')}`}
          >
            {drawn.map((check, at) => (
              <div
                key={at}
                title={outcomeOf(check)}
                data-drifted={check.drift > 0 || undefined}
                style={{ height: `${(100 * check.drift) / highest}%` }}
              />
            ))}
          </div>
        </div>
      )}
      <Group gap="xs">
        {MODES.map((mode) => (
          <Button
            key={mode}
            variant={mode === 'repair' && last && last.drift > 0 && !last.repaired ? 'filled' : 'default'}
            disabled={reconcile.isPending}
            loading={reconcile.isPending && reconcile.variables.mode === mode}
            onClick={() => reconcile.mutate({ mode })}
          >
            {t(`checks.${mode}`)}
          </Button>
        ))}
      </Group>
      {unreadable.length > 0 && (
        <Alert color="orange" title={t('checks.unreadable', { n: unreadable.length })}>
          {unreadable.slice(0, UNREADABLE_LISTED).map(({ kind, record, reason }) => (
            <Text key={`${kind}/${record}`} size="sm">
              {wording.kind(kind)} · {record}: {describe(reason)}
            </Text>
          ))}
        </Alert>
      )}
    </Stack>
  );
}
