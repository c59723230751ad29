import { Alert } from '@mantine/core';
import { History, Languages } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useLanguageName } from './names.ts';

const INHERIT = { message: { fontSize: 'inherit' }, icon: { width: '1.2em', height: '1.55em' } };

/** What a reader must know before trusting the text. */
export function Notices({ locale, fellBack, outdated }: { locale: string; fellBack: boolean; outdated: boolean }) {
  const { t } = useTranslation('guides');
  const nameOf = useLanguageName();
  const notice = { role: 'note', mb: 'md', py: 'xs', fz: '0.9em', styles: INHERIT };
  return (
    <>
      {fellBack && (
        <Alert {...notice} color="gray" icon={<Languages />}>
          {t('fellBack', { language: nameOf(locale) })}
        </Alert>
      )}
      {outdated && (
        <Alert {...notice} color="yellow" icon={<History />}>
          {t('outdatedNotice')}
        </Alert>
      )}
    </>
  );
}
