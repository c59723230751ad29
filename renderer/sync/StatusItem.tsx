import { Button, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useLiveAnswer } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { StateDot, StateName } from './ServerState.tsx';

export function StatusItem() {
  const { t } = useTranslation('sync');
  const { data: status } = useLiveAnswer('sync.status', undefined, { throwOnError: false });
  if (!status) return null;
  const undecided = status.conflicts + status.refused;
  return (
    <Button
      size="compact-xs"
      variant="subtle"
      color="gray"
      fw={400}
      flex="none"
      title={t('title')}
      leftSection={<StateDot server={status.server} />}
      onClick={() => navigate('sync')}
    >
      <StateName {...status} />
      {undecided > 0 ? (
        <Text span inherit c="var(--mantine-color-error)" fw={600} ml={8}>
          {t('toDecide', { n: undecided })}
        </Text>
      ) : (
        status.server !== 'alone' && status.pending > 0 && ` · ${t('toSend', { n: status.pending })}`
      )}
    </Button>
  );
}
