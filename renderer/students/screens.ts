import { CalendarClock, FileSpreadsheet, GraduationCap, Stamp, UserPlus } from 'lucide-react';
import { screens } from '../controls/navigation.ts';
import { call } from '../controls/operations.ts';

const advising = { section: 'advising', permission: 'advise' } as const;

export default screens({
  namespace: 'students',
  screens: [
    {
      ...advising,
      id: 'students',
      order: 0,
      title: 'list.title',
      icon: GraduationCap,
      load: async () => (await import('./Students.tsx')).Students,
    },
    {
      ...advising,
      id: 'forms',
      order: 1,
      title: 'forms.title',
      icon: Stamp,
      load: async () => (await import('./forms/Forms.tsx')).Forms,
    },
  ],
  actions: [
    { title: 'list.add', icon: UserPlus, permission: 'advise', screen: 'students', params: { dialog: 'add' } },
    {
      title: 'import.title',
      icon: FileSpreadsheet,
      permission: 'advise',
      screen: 'students',
      params: { dialog: 'import' },
    },
    {
      title: 'list.expiring',
      icon: CalendarClock,
      permission: 'advise',
      screen: 'students',
      params: { expiring: '1' },
    },
  ],
  finders: [
    {
      title: 'list.title',
      icon: GraduationCap,
      permission: 'advise',
      async find(query) {
        const { rows } = await call('students.list', { query, limit: 5 });
        return rows.map(({ id, name, otherNames, school }) => ({
          screen: 'students',
          params: { id },
          label: name,
          detail: [...otherNames, school].filter(Boolean).join(' · '),
        }));
      },
    },
  ],
});
