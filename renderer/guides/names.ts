import { useTranslation } from 'react-i18next';
import { CATEGORIES } from '#core/guides/categories.ts';
import { useLanguages } from '../controls/language.ts';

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
