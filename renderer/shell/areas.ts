// What every folder adds to the shell, gathered.
import type { ParseKeys } from 'i18next';
import type { ComponentType } from 'react';
import { texts } from '../controls/language.ts';
import { type Screens, SECTIONS } from '../controls/navigation.ts';

// Each folder's own description checks its keys against its namespace; here they are all alike.
const AREAS = Object.values(import.meta.glob<Screens<'common'>>('../*/screens.ts', { eager: true, import: 'default' }));

function gather<Item extends { title: ParseKeys }>(pick: (area: Screens<'common'>) => Item[] | undefined) {
  return AREAS.flatMap((area) =>
    (pick(area) ?? []).map((item) => ({ ...item, label: () => texts.t(item.title, { ns: area.namespace }) as string })),
  );
}

export const SCREENS = gather((area) => area.screens).sort(
  (a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section) || a.order - b.order,
);
export const ACTIONS = gather((area) => area.actions);
export const FINDERS = gather((area) => area.finders);
export const STATUS_ITEMS: (() => Promise<ComponentType>)[] = AREAS.flatMap((area) => area.status ?? []);

export type ListedScreen = (typeof SCREENS)[number];
