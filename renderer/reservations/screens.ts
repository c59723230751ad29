import { Boxes, CalendarClock, CalendarDays, CalendarPlus, Wallet } from 'lucide-react';
import { screens } from '../controls/navigation.ts';
import { call } from '../controls/operations.ts';

export default screens({
  namespace: 'reservations',
  screens: [
    {
      id: 'reservations',
      section: 'counter',
      order: 4,
      title: 'title',
      icon: CalendarClock,
      permission: 'serve',
      load: async () => (await import('./Reservations.tsx')).Reservations,
    },
    {
      id: 'closing',
      section: 'counter',
      order: 5,
      title: 'closing.title',
      icon: Wallet,
      permission: 'manage',
      load: async () => (await import('./Closing.tsx')).Closing,
    },
  ],
  actions: [
    { title: 'new', icon: CalendarPlus, permission: 'serve', screen: 'reservations', params: { new: 'stock' } },
    {
      title: 'tabs.calendar',
      icon: CalendarDays,
      permission: 'serve',
      screen: 'reservations',
      params: { tab: 'calendar' },
    },
    { title: 'tabs.stock', icon: Boxes, permission: 'serve', screen: 'reservations', params: { tab: 'stock' } },
  ],
  finders: [
    {
      title: 'title',
      icon: CalendarClock,
      permission: 'serve',
      find: async (query) =>
        (await call('reservations.find', { query })).slice(0, 5).map(({ id, code, lines }) => {
          return {
            screen: 'reservations',
            params: { id },
            label: code,
            detail: lines.map(({ name }) => name).join(', '),
          };
        }),
    },
  ],
});
