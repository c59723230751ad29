import { Link, RefreshCw, Server } from 'lucide-react';
import { screens } from '../controls/navigation.ts';

export default screens({
  namespace: 'sync',
  screens: [
    {
      id: 'sync',
      section: 'settings',
      order: 90,
      title: 'title',
      icon: RefreshCw,
      permission: 'signedIn',
      load: async () => (await import('./SyncPage.tsx')).SyncPage,
    },
    {
      id: 'join',
      section: 'settings',
      order: 91,
      title: 'join.title',
      icon: Link,
      permission: 'own',
      load: async () => (await import('./Join.tsx')).Join,
    },
    {
      id: 'server',
      section: 'settings',
      order: 92,
      title: 'server.title',
      icon: Server,
      permission: 'own',
      load: async () => (await import('./ServerPage.tsx')).ServerPage,
    },
  ],
  status: async () => (await import('./StatusItem.tsx')).StatusItem,
});
