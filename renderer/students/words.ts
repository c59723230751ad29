import { useTranslation } from 'react-i18next';

/** The labels with which core names a field, in the window's language. */
export function useWords() {
  const { t } = useTranslation('students');
  const whole = { returnObjects: true } as const;
  return {
    field: t('field', whole),
    section: t('section', whole),
    essay: t('essay', whole),
    application: t('application', whole),
    source: t('source', whole),
  };
}
