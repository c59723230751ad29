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

/** Saves all typing, then locks. What cannot be saved, as on a full disk, waits in its form for the same person. */
export async function lockDesk(): Promise<void> {
  await saveAll();
  await call('accounts.lock');
  // A notice may name a customer.
  notifications.clean();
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
        void lockDesk();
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
