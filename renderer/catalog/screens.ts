import { FileSpreadsheet, Tags } from 'lucide-react';
import { screens } from '../controls/navigation.ts';

export default screens({
  namespace: 'catalog',
  screens: [
    {
      id: 'catalog',
      section: 'counter',
      order: 6,
      title: 'title',
      icon: Tags,
      permission: 'serve',
      load: async () => (await import('./Catalogue.tsx')).Catalogue,
    },
  ],
  actions: [
    { title: 'import.title', icon: FileSpreadsheet, permission: 'manage', screen: 'catalog', params: { import: '' } },
  ],
});
