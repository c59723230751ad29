import { notifications } from '@mantine/notifications';
import { useEffect } from 'react';
import { MINUTE } from '#core/calendar.ts';
import { saveAll } from '../controls/autosave.ts';
import { call } from '../controls/operations.ts';
import { signal } from '../controls/signal.ts';

const ACTIVITY = ['keydown', 'input', 'pointerdown', 'pointermove', 'wheel'] as const;
const LOOK_EVERY_MS = 5000;

/** Whom the lock screen offers first. */
export const lastSignedIn = signal('');

async function lockNow(): Promise<void> {
  await call('accounts.lock');
  // A notice may name a customer.
  notifications.clean();
}

/** Saves all typing, then locks. Typing that cannot be saved is shown with its reason, and the desk stays open. */
export async function lockDesk(): Promise<void> {
  if (await saveAll()) await lockNow();
}

/** Locks when nobody has touched the window for that long, by the wall clock, so that time asleep counts. */
export function useIdleLock(minutes: number): void {
  useEffect(() => {
    const watching = new AbortController();
    let activeAt = Date.now();
    const look = () => {
      const isIdle = Math.abs(Date.now() - activeAt) >= minutes * MINUTE;
      if (isIdle && !watching.signal.aborted) {
        watching.abort();
        void saveAll().then(lockNow);
      }
    };
    const touch = () => {
      look();
      activeAt = Date.now();
    };
    for (const type of ACTIVITY)
      addEventListener(type, touch, { capture: true, passive: true, signal: watching.signal });
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => {
      watching.abort();
      clearInterval(timer);
    };
  }, [minutes]);
}
