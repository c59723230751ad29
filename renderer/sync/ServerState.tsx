import { useTranslation } from 'react-i18next';
import type { Status } from '#core/sync/status.ts';
import { useElapsed, useWording } from './wording.ts';
import classes from './sync.module.css';

const COLOURS: Record<Status['server'], string> = {
  alone: 'gray',
  connecting: 'gray',
  online: 'green',
  offline: 'orange',
  starting: 'blue',
  revoked: 'red',
  outdated: 'red',
  failing: 'red',
};

export function StateDot({ server }: Pick<Status, 'server'>) {
  return <span className={classes.dot} style={{ background: `var(--mantine-color-${COLOURS[server]}-filled)` }} />;
}

/** How the desk stands with its server, in a word or two. */
export function StateName({ server, since, progress }: Status) {
  const { t } = useTranslation('sync');
  if (server === 'starting') return <Starting since={since} />;
  if (progress) return t('state.syncing', { percent: Math.floor((100 * progress.done) / (progress.total || 1)) });
  return t(`state.${server}`);
}

function Starting({ since }: { since: number }) {
  const { t } = useTranslation('sync');
  return t('state.starting', { elapsed: useWording().duration(useElapsed(since)) });
}
