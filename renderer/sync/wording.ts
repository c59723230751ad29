// Sync works for every kind of record, so its screens name kinds without knowing any of them.
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DAY, HOUR, MINUTE } from '#core/calendar.ts';

const UNITS = [
  ['days', DAY],
  ['hours', HOUR],
  ['minutes', MINUTE],
  ['seconds', 1000],
] as const;

export const spacedOut = (name: string) => name.replace(/[A-Z]|_/g, (at) => ` ${at.toLowerCase()}`.replace('_', ''));

export function useWording() {
  const { t } = useTranslation('sync');
  return {
    kind: (name: string) => t(`kinds.${name}`, spacedOut(name)),
    /** In its two largest units. */
    duration(span: number): string {
      const at = UNITS.findIndex(([, size]) => span >= size);
      if (at === -1) return t('units.milliseconds', { n: Math.max(0, Math.round(span)) });
      return UNITS.slice(at, at + 2)
        .map(([unit, size], place) => ({ unit, n: Math.floor((place === 0 ? span : span % UNITS[at]![1]) / size) }))
        .filter(({ n }) => n > 0)
        .map(({ unit, n }) => t(`units.${unit}`, { n }))
        .join(' ');
    },
  };
}

/** The time since an instant, rounded to seconds, kept running while the component is shown. */
export function useElapsed(since: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.max(1000, Math.round((now - since) / 1000) * 1000);
}
