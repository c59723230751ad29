import { useTranslation } from 'react-i18next';
import { useLanguages } from '../controls/language.ts';

/** Those that the app has words for. A file or a website may bring others, which are shown as they are written. */
export const CATEGORIES = ['visa', 'money', 'phone', 'health', 'work', 'housing', 'study', 'daily-life'] as const;

export function useCategoryName(): (category: string) => string {
  const { t } = useTranslation('guides');
  return (category) => {
    const known = CATEGORIES.find((each) => each === category);
    return known ? t(`categories.${known}`) : category;
  };
}

/** A guide may be in a language that this desk has not installed. */
export function useLanguageName(): (code: string) => string {
  const languages = useLanguages();
  return (code) => languages.find((language) => language.code === code)?.name ?? code;
}
