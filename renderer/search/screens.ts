import { Languages, TextSearch } from 'lucide-react';
import { screens } from '../controls/navigation.ts';

export default screens({
  namespace: 'search',
  screens: [
    {
      id: 'search-tuning',
      section: 'guides',
      order: 90,
      title: 'tuning.title',
      icon: TextSearch,
      permission: 'edit',
      load: async () => (await import('./SearchTuning.tsx')).SearchTuning,
    },
    {
      id: 'language-packs',
      section: 'settings',
      order: 10,
      title: 'packs.title',
      icon: Languages,
      permission: 'own',
      load: async () => (await import('./LanguagePacks.tsx')).LanguagePacks,
    },
  ],
});
