import { Alert, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { describe } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { StatusBadge } from '../badges.tsx';
import { useWording } from '../wording.ts';
import type { Outcome } from './deciding.ts';

export function LastDecision({ outcome, onUndo }: { outcome?: Outcome; onUndo(): void }) {
  const { t, title } = useWording();
  const common = useTranslation().t;
  const [first, ...others] = outcome?.results.filter(({ failure }) => !failure) ?? [];
  return (
    <Group gap={4} wrap="nowrap" role="status">
      {outcome && first && (
        <>
          <Text size="xs" truncate maw={240}>
            {t(`statuses.${outcome.verdict}`)}:{' '}
            {others.length > 0 ? others.length + 1 : title(first.item.listing).value}
          </Text>
          <Button size="compact-xs" variant="subtle" aria-keyshortcuts="U" onClick={onUndo}>
            {common('undo')} (U)
          </Button>
        </>
      )}
    </Group>
  );
}

/** What became of each listing. It takes the keyboard, so a decision that did not count cannot be missed. */
export function Results({ outcome, onClose }: { outcome: Outcome; onClose(): void }) {
  const { t, title } = useWording();
  const common = useTranslation().t;
  const failedFirst = outcome.results.toSorted((one, other) => Number(!one.failure) - Number(!other.failure));
  return (
    <Modal opened size="lg" title={t('queue.results')} withCloseButton={false} onClose={onClose}>
      <Stack gap="xs" mah="55vh" style={{ overflow: 'auto' }} tabIndex={0}>
        {failedFirst.map(({ key, item, failure }) => (
          <Group key={key} justify="space-between" gap="0 16px">
            <Text size="sm" truncate maw="70%">
              {title(item.listing).value}
            </Text>
            {failure ? (
              <Text size="sm" c="red">
                {describe(failure)}
              </Text>
            ) : (
              <StatusBadge status={outcome.verdict} />
            )}
          </Group>
        ))}
      </Stack>
      <Group justify="end" mt="md">
        <Button data-autofocus onClick={onClose}>
          {common('close')}
        </Button>
      </Group>
    </Modal>
  );
}

/** Decisions that the server turned back, since the listing had moved on before they arrived. */
export function Overtaken({ entries }: { entries: { seq: number; key: string }[] }) {
  const { t } = useTranslation('marketplace');
  if (entries.length === 0) return null;
  const keys = [...new Set(entries.map(({ key }) => key))];
  return (
    <Alert color="orange" radius={0} py="xs" flex="none">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" lineClamp={2}>
          {t('queue.overtaken', { keys: keys.join(', ') })}
        </Text>
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          onClick={() => call('sync.discard', { seqs: entries.map(({ seq }) => seq) })}
        >
          {t('queue.understood')}
        </Button>
      </Group>
    </Alert>
  );
}
