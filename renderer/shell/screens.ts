import { LifeBuoy, SlidersHorizontal } from 'lucide-react';
import { screens } from '../controls/navigation.ts';

export default screens({
  namespace: 'common',
  screens: [
    {
      id: 'preferences',
      section: 'settings',
      order: 0,
      title: 'preferences.title',
      icon: SlidersHorizontal,
      permission: 'signedIn',
      load: async () => (await import('./Preferences.tsx')).Preferences,
    },
    {
      id: 'help',
      section: 'settings',
      order: 1000,
      title: 'menu.help',
      icon: LifeBuoy,
      permission: 'signedIn',
      load: async () => (await import('./Help.tsx')).Help,
    },
  ],
});
