import { Languages } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { speak } from './language.ts';
import { LanguageSelect } from './LanguageSelect.tsx';
import { call } from './operations.ts';
import { useSession } from './session.ts';

/** Changes the language of the staff's window, and keeps it for whoever is signed in. */
export function StaffLanguage(props: Partial<ComponentProps<typeof LanguageSelect>>) {
  const { t, i18n } = useTranslation();
  const { person } = useSession();
  function choose(language: string) {
    localStorage.setItem('language', language);
    void speak(language);
    if (person) void call('desk.setLanguage', { language });
  }
  return (
    <LanguageSelect
      aria-label={t('myLanguage')}
      leftSection={<Languages />}
      value={i18n.language}
      onChange={choose}
      {...props}
    />
  );
}
