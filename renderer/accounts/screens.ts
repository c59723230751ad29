import { DatabaseBackup, KeyRound, ScrollText, ShieldUser, UsersRound } from 'lucide-react';
import { screens } from '../controls/navigation.ts';

export default screens({
  namespace: 'accounts',
  status: async () => (await import('./Status.tsx')).Status,
  screens: [
    {
      id: 'password',
      section: 'settings',
      order: 1,
      title: 'myPassword',
      icon: KeyRound,
      permission: 'signedIn',
      load: async () => (await import('./MyPassword.tsx')).MyPassword,
    },
    {
      id: 'people',
      section: 'settings',
      order: 2,
      title: 'people.title',
      icon: UsersRound,
      permission: 'own',
      load: async () => (await import('./People.tsx')).People,
    },
    {
      id: 'privacy',
      section: 'settings',
      order: 60,
      title: 'privacy.title',
      icon: ShieldUser,
      permission: 'signedIn',
      load: async () => (await import('./Privacy.tsx')).Privacy,
    },
    {
      id: 'audit',
      section: 'settings',
      order: 61,
      title: 'trail.title',
      icon: ScrollText,
      permission: 'own',
      load: async () => (await import('./Trail.tsx')).Trail,
    },
    {
      id: 'backup',
      section: 'settings',
      order: 62,
      title: 'backup.title',
      icon: DatabaseBackup,
      permission: 'own',
      load: async () => (await import('./Backup.tsx')).Backup,
    },
  ],
});
