import { DAY, HOUR } from '../calendar.ts';
import type { Desk } from '../desk.ts';
import { THE_APP } from '../host.ts';
import { setting } from '../store/setting.ts';
import { contactOf } from '../sync/contact.ts';
import { erasure } from './kinds.ts';

/** A longer gap between two looks at the clock is a holiday, or a clock that is wrong. */
const PLAUSIBLE_GAP = 7 * DAY;

const clockWatch = setting<{ seenAt: number; trustedFrom: number } | null>('accounts.clock', null);

/** Erasure cannot be undone, so after the clock has leapt it waits a day for someone to notice. */
async function trustsClock({ store }: Desk): Promise<boolean> {
  const now = store.clock();
  const last = store.setting(clockWatch) ?? { seenAt: now, trustedFrom: now };
  const trustedFrom = Math.abs(now - last.seenAt) > PLAUSIBLE_GAP ? now + DAY : last.trustedFrom;
  await store.write((tx) => tx.set(clockWatch, { seenAt: now, trustedFrom }));
  return now >= trustedFrom;
}

/** What a desk does by itself, every hour: retention, then the day's backup. */
export async function keepUp(desk: Desk): Promise<void> {
  const run = (name: string) => desk.host.call(`accounts.${name}`, undefined, { person: THE_APP });
  // A desk that is cut off cannot know that another has just served the same customer.
  const isCurrent = ['alone', 'online'].includes(contactOf(desk).server);
  if ((await trustsClock(desk)) && isCurrent) await run('applyRetention');
  await run('backUpDaily');
  desk.store.topics.announce('backups');
}

export function startUpkeep(desk: Desk): void {
  const { store, host } = desk;
  desk.every(HOUR, () => keepUp(desk));
  // Markers also arrive from other desks.
  store.topics.on('change', (topics) => {
    if (topics.includes(erasure.name)) void host.call('accounts.markBackups', undefined, { person: THE_APP });
  });
}
