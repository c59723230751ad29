import { BookA, BookOpen, FilePlus2, PenLine } from 'lucide-react';
import { screens } from '../controls/navigation.ts';
import { call } from '../controls/operations.ts';

export default screens({
  namespace: 'guides',
  screens: [
    {
      id: 'guides',
      section: 'guides',
      order: 10,
      title: 'library.title',
      icon: BookOpen,
      permission: 'signedIn',
      load: async () => (await import('./library/Library.tsx')).Library,
    },
    {
      id: 'guide-work',
      section: 'guides',
      order: 20,
      title: 'coverage.title',
      icon: PenLine,
      permission: 'edit',
      load: async () => (await import('./translation/Work.tsx')).Work,
    },
    {
      id: 'glossary',
      section: 'guides',
      order: 30,
      title: 'glossary.title',
      icon: BookA,
      permission: 'edit',
      load: async () => (await import('./translation/Glossary.tsx')).Glossary,
    },
  ],
  actions: [
    { title: 'new.title', icon: FilePlus2, permission: 'edit', screen: 'guide-work', params: { dialog: 'new' } },
  ],
  finders: [
    {
      title: 'library.title',
      icon: BookOpen,
      permission: 'signedIn',
      async find(query, language) {
        const { matches, similar } = await call('guides.search', { query, language });
        return (matches.length > 0 ? matches : similar).map(({ card }) => ({
          screen: 'guides',
          params: { slug: card.slug },
          label: card.title || card.slug,
          lang: card.locale,
        }));
      },
    },
  ],
});
