import { useSyncExternalStore } from 'react';
import { type Day, dayInSeoul, MINUTE, timeInSeoul } from '#core/calendar.ts';

function everyMinute(tick: () => void) {
  const timer = setInterval(tick, MINUTE);
  return () => clearInterval(timer);
}

export const useToday = (): Day => useSyncExternalStore(everyMinute, () => dayInSeoul(Date.now()));

export const useHour = (): number =>
  useSyncExternalStore(everyMinute, () => Number(timeInSeoul(Date.now()).slice(0, 2)));
