import { Badge, Button } from '@mantine/core';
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
        <Badge component="span" color="red" variant="filled" size="sm" ml={8}>
          {t('toDecide', { n: undecided })}
        </Badge>
      ) : (
        status.server !== 'alone' && status.pending > 0 && ` · ${t('toSend', { n: status.pending })}`
      )}
    </Button>
  );
}
