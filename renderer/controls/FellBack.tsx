import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useLanguages } from './language.ts';

/** Says which language content is in, when that is not the one that was asked for. */
export function FellBack({ locale, fellBack }: { locale: string; fellBack: boolean }) {
  const { t } = useTranslation();
  const language = useLanguages().find(({ code }) => code === locale)?.name ?? locale;
  return fellBack && <Badge color="gray">{t('shownIn', { language })}</Badge>;
}
