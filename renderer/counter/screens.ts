import { BellRing, MessagesSquare, Plus, ReceiptText, Store } from 'lucide-react';
import { screens } from '../controls/navigation.ts';
import { call } from '../controls/operations.ts';

export default screens({
  namespace: 'counter',
  screens: [
    {
      id: 'counter',
      section: 'counter',
      order: 1,
      title: 'visits.title',
      icon: MessagesSquare,
      permission: 'serve',
      load: async () => (await import('./CounterScreen.tsx')).CounterScreen,
    },
    {
      id: 'quotes',
      section: 'counter',
      order: 2,
      title: 'quotes.title',
      icon: ReceiptText,
      permission: 'serve',
      load: async () => (await import('./QuotesScreen.tsx')).QuotesScreen,
    },
    {
      id: 'follow-ups',
      section: 'counter',
      order: 3,
      title: 'followUps.title',
      icon: BellRing,
      permission: 'serve',
      load: async () => (await import('./FollowUpsScreen.tsx')).FollowUpsScreen,
    },
    {
      id: 'counter-settings',
      section: 'settings',
      order: 5,
      title: 'settings.title',
      icon: Store,
      permission: 'manage',
      load: async () => (await import('./settings/CounterSettings.tsx')).CounterSettings,
    },
  ],
  actions: [{ title: 'visits.new', icon: Plus, permission: 'serve', screen: 'counter', params: { visit: 'new' } }],
  finders: [
    {
      title: 'quotes.title',
      icon: ReceiptText,
      permission: 'serve',
      async find(query, language) {
        const { rows } = await call('counter.quotes', { query, language, limit: 5 });
        return rows.map(({ id, number, offer, customer }) => ({
          screen: 'quotes',
          params: { id },
          label: `${offer.model} ${offer.plan}`.trim(),
          detail: `${number} ${customer}`.trim(),
        }));
      },
    },
  ],
});
