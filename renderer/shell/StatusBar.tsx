import { Button, CloseButton, Group, Kbd, Progress } from '@mantine/core';
import { useIsFetching } from '@tanstack/react-query';
import { Eye, EyeOff, Monitor, UserRound } from 'lucide-react';
import { Suspense, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Task } from '../../preload/bridge.ts';
import {
  setCustomerLanguage,
  swapWindows,
  toggleCleared,
  useCleared,
  useCustomerLanguage,
} from '../controls/customer.ts';
import { LanguageSelect } from '../controls/LanguageSelect.tsx';
import { Loaded } from '../controls/Loaded.tsx';
import { call, onNotice } from '../controls/operations.ts';
import { StaffLanguage } from '../controls/StaffLanguage.tsx';
import { STATUS_ITEMS } from './areas.ts';
import classes from './shell.module.css';

const QUIET = { size: 'compact-xs', variant: 'subtle', color: 'gray', fw: 400 } as const;
const PICKER = { size: 'xs', variant: 'unstyled', w: 132, leftSectionPointerEvents: 'none' } as const;

function RunningTasks() {
  const { t } = useTranslation();
  const [tasks, setTasks] = useState<Task[]>([]);
  useEffect(() => onNotice('tasks', (notice) => setTasks(notice.tasks)), []);
  return tasks.map(({ id, done, total }) => (
    <Group key={id} gap={6} wrap="nowrap">
      <Progress w={110} value={(100 * done) / (total || 1)} aria-label={t('working')} />
      <CloseButton size="sm" aria-label={t('cancel')} onClick={() => void call('window.cancel', { id })} />
    </Group>
  ));
}

/** Tells assistive tools that a screen is still waiting for its first answers. */
function Waiting() {
  const waiting = useIsFetching({ predicate: ({ state }) => state.data === undefined });
  return <span role="status" aria-busy={waiting > 0} />;
}

export function StatusBar() {
  const { t } = useTranslation();
  const cleared = useCleared();
  return (
    <footer className={classes.status}>
      {STATUS_ITEMS.map((load, index) => (
        <Suspense key={index}>
          <Loaded load={load} props={{}} />
        </Suspense>
      ))}
      <RunningTasks />
      <Waiting />
      <Button
        {...QUIET}
        ml="auto"
        leftSection={<Monitor />}
        rightSection={<Kbd size="xs">{t('keys.swap')}</Kbd>}
        onClick={swapWindows}
      >
        {t('menu.swap')}
      </Button>
      <Button
        {...QUIET}
        {...(cleared && { variant: 'light', color: 'orange' })}
        leftSection={cleared ? <Eye /> : <EyeOff />}
        rightSection={<Kbd size="xs">{t('keys.clear')}</Kbd>}
        onClick={toggleCleared}
      >
        {t(cleared ? 'customer.show' : 'customer.clear')}
      </Button>
      <LanguageSelect
        {...PICKER}
        aria-label={t('customerLanguage')}
        title={t('customerLanguage')}
        leftSection={<UserRound />}
        value={useCustomerLanguage()}
        onChange={setCustomerLanguage}
      />
      <StaffLanguage {...PICKER} title={t('myLanguage')} />
    </footer>
  );
}
