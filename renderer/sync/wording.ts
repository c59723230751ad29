// Sync works for every kind of record, so its screens name kinds, fields and values without knowing any of them.
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DAY, HOUR, MINUTE } from '#core/calendar.ts';
import { useLanguages } from '../controls/language.ts';

const UNITS = [
  ['days', DAY],
  ['hours', HOUR],
  ['minutes', MINUTE],
  ['seconds', 1000],
] as const;

const spacedOut = (name: string) => name.replace(/[A-Z]|_/g, (at) => ` ${at.toLowerCase()}`.replace('_', ''));

export function useWording() {
  const { t } = useTranslation('sync');
  const languages = useLanguages();
  const field = (name: string) =>
    languages.find(({ code }) => code === name)?.name ?? t(`fields.${name}`, spacedOut(name));
  return {
    kind: (name: string) => t(`kinds.${name}`, spacedOut(name)),
    field,
    /** A field, or a field and one of its languages. */
    path: (path: string[]) => (path.length === 0 ? t('conflict.whole') : path.map(field).join(' · ')),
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

/** Any value of a record as lines that a person can compare. Rich text gives its words. */
export function readable(value: unknown, nameOf: (field: string) => string): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? '✓' : '✗';
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) {
    const isInline = value.some((each) => each?.type === 'text');
    return value.map((each) => readable(each, nameOf)).join(isInline ? '' : '\n');
  }
  if ('type' in value && 'text' in value) return String(value.text);
  if ('type' in value && 'content' in value) return readable(value.content, nameOf);
  return Object.entries(value)
    .map(([name, inner]) => [nameOf(name), readable(inner, nameOf)] as const)
    .filter(([, text]) => text !== '')
    .map(([name, text]) => `${name}: ${text.replaceAll('\n', '\n    ')}`)
    .join('\n');
}
