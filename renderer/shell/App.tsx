import { lazy, useEffect, useState } from 'react';
import { speak, useLanguage } from '../controls/language.ts';
import { call, queries } from '../controls/operations.ts';
import { useSession } from '../controls/session.ts';
import { Shell } from './Shell.tsx';

const Entrance = lazy(async () => ({ default: (await import('../accounts/Entrance.tsx')).Entrance }));

export function App() {
  const { person, language } = useSession();
  const { code } = useLanguage();
  useEffect(() => void (language && speak(language)), [language]);
  useEffect(() => void call('window.setMenus', { language: code }), [code]);

  // What one person was shown is forgotten before the next is shown anything.
  const [shownTo, setShownTo] = useState(person?.id);
  useEffect(() => {
    if (shownTo === person?.id) return;
    queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'desk.session' });
    setShownTo(person?.id);
  }, [shownTo, person?.id]);

  if (shownTo !== person?.id) return null;
  return person ? <Shell /> : <Entrance />;
}
