import { Button, Kbd, VisuallyHidden } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { FlaskConical, LockKeyhole, TriangleAlert } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { onNotice, useAnswer, useLiveAnswer } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { useMay, useSession } from '../controls/session.ts';
import { useSignal } from '../controls/signal.ts';
import { freshKey } from './fresh-key.ts';
import { lastSignedIn, lockDesk, useIdleLock } from './locking.ts';

const RecoveryKey = lazy(async () => ({ default: (await import('./RecoveryKey.tsx')).RecoveryKey }));

const SMALL = { size: 'compact-xs', fw: 400, flex: 'none' } as const;

function SignedIn({ name }: { name: string }) {
  const { t } = useTranslation();
  useIdleLock(useAnswer('accounts.idleMinutes'));
  useHotkeys([['mod+L', () => void lockDesk(), { usePhysicalKeys: true }]], [], true);
  useEffect(() => onNotice('menu', ({ action }) => action === 'lock' && void lockDesk()), []);
  useEffect(() => lastSignedIn.set(name), [name]);
  return (
    <Button
      {...SMALL}
      variant="subtle"
      color="gray"
      title={t('menu.lock')}
      leftSection={<LockKeyhole />}
      rightSection={<Kbd size="xs">{t('lockKey', { ns: 'accounts' })}</Kbd>}
      onClick={() => void lockDesk()}
    >
      <VisuallyHidden>{t('menu.lock')}</VisuallyHidden> {name}
    </Button>
  );
}

/** What only an owner can act on. */
function OwnerNotices() {
  const { t } = useTranslation('accounts');
  const recoveryKey = useSignal(freshKey);
  const backups = useLiveAnswer('accounts.backupState', undefined, { throwOnError: false }).data;
  return (
    <>
      {backups?.failure && (
        <Button {...SMALL} color="red" leftSection={<TriangleAlert />} onClick={() => navigate('backup')}>
          {t('backup.failed')}
        </Button>
      )}
      <Suspense>{recoveryKey && <RecoveryKey value={recoveryKey} onDone={() => freshKey.set(null)} />}</Suspense>
    </>
  );
}

export function Status() {
  const { t } = useTranslation('accounts');
  const { isSample, person } = useSession();
  const may = useMay();
  if (isSample) {
    return (
      <Button {...SMALL} color="orange" leftSection={<FlaskConical />} onClick={() => navigate('people')}>
        {t('sample.badge')}
      </Button>
    );
  }
  return (
    <>
      {person && <SignedIn name={person.name} />}
      {may('own') && <OwnerNotices />}
    </>
  );
}
