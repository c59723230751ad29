import type { TFunction } from 'i18next';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { DAY, HOUR, MINUTE } from '#core/calendar.ts';
import { resolveText } from '#core/language/translated.ts';
import { CATEGORIES, type Listing } from '#core/marketplace/listing.ts';
import { type Flag, isShipped, REPORTED } from '#core/marketplace/rule.ts';
import { useFormats } from '../controls/language.ts';

function spanOf(t: TFunction<'marketplace'>, milliseconds: number): string {
  if (milliseconds >= 2 * DAY) return t('span.days', { n: Math.floor(milliseconds / DAY) });
  if (milliseconds >= HOUR) return t('span.hours', { n: Math.floor(milliseconds / HOUR) });
  return t('span.minutes', { n: Math.max(1, Math.floor(milliseconds / MINUTE)) });
}

const ageOf = (t: TFunction<'marketplace'>, instant: number) => spanOf(t, Date.now() - instant);

/** How the marketplace's values read in the window's language. */
export function useWording() {
  const { t, i18n } = useTranslation('marketplace');
  const { language } = i18n;
  const formats = useFormats();
  return useMemo(
    () => ({
      t,
      language,
      categories: CATEGORIES.map((value) => ({ value: value as string, label: t(`categories.${value}`) })),
      category(code: string) {
        const known = CATEGORIES.find((each) => each === code);
        return known ? t(`categories.${known}`) : code;
      },
      price: (won: number) => (won === 0 ? t('free') : formats.won(won)),
      title: ({ title, authored }: Pick<Listing, 'title' | 'authored'>) => resolveText(title, language, authored),
      rule: ({ code, name }: Pick<Flag, 'code' | 'name'>) =>
        isShipped(code) || code === REPORTED ? t(`flags.${code}`) : name || t('rules.unnamed'),
      span: (milliseconds: number) => spanOf(t, milliseconds),
      since: (instant: number) => ageOf(t, instant),
    }),
    [t, language, formats],
  );
}
