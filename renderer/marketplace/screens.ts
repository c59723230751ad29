import { ChartColumn, Flag, Inbox, PackagePlus, Store } from 'lucide-react';
import { resolveText } from '#core/language/translated.ts';
import { screens } from '../controls/navigation.ts';
import { call } from '../controls/operations.ts';

const shared = { section: 'review', permission: 'review' } as const;

export default screens({
  namespace: 'marketplace',
  screens: [
    {
      ...shared,
      id: 'review',
      order: 10,
      title: 'queue.title',
      icon: Inbox,
      load: async () => (await import('./queue/Queue.tsx')).Queue,
    },
    {
      ...shared,
      id: 'listings',
      order: 20,
      title: 'browse.title',
      icon: Store,
      load: async () => (await import('./browse/Browse.tsx')).Browse,
    },
    {
      ...shared,
      id: 'review-figures',
      order: 30,
      title: 'dashboard.title',
      icon: ChartColumn,
      load: async () => (await import('./dashboard/Dashboard.tsx')).Dashboard,
    },
    {
      ...shared,
      id: 'listing-rules',
      section: 'settings',
      order: 45,
      title: 'rules.title',
      icon: Flag,
      load: async () => (await import('./rules/Rules.tsx')).Rules,
    },
  ],
  actions: [
    { title: 'form.new', icon: PackagePlus, permission: 'review', screen: 'listings', params: { dialog: 'new' } },
  ],
  finders: [
    {
      title: 'browse.title',
      icon: Store,
      permission: 'review',
      async find(query, language) {
        const { matches, similar } = await call('marketplace.search', { query, language });
        return (matches.length > 0 ? matches : similar).map(({ key, title, authored }) => {
          const { value, locale } = resolveText(title, language, authored);
          return { screen: 'listings', params: { key }, label: value, lang: locale };
        });
      },
    },
  ],
});
