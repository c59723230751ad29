import type { ParseKeys } from 'i18next';
import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Namespace } from '#core/language/namespaces.ts';
import type { Permission } from '#core/permissions.ts';
import type { Params } from './route.ts';

/** The groups of the side bar, in order. Screens of `settings` are listed on the settings page. */
export const SECTIONS = ['counter', 'advising', 'guides', 'review', 'settings'] as const;

interface Listed<Name extends Namespace> {
  title: ParseKeys<Name>;
  icon: LucideIcon;
  permission: Permission;
}

export interface Screen<Name extends Namespace> extends Listed<Name> {
  /** Its address, for `navigate`. */
  id: string;
  section: (typeof SECTIONS)[number];
  order: number;
  load(): Promise<ComponentType<{ params: Params }>>;
}

/** Something that Ctrl+K can do or has found: a place to go. */
export interface Place {
  screen: string;
  params?: Params;
}

export interface Finder<Name extends Namespace> extends Listed<Name> {
  find(query: string, language: string): Promise<(Place & { label: string; detail?: string; lang?: string })[]>;
}

/** All that one folder of renderer/ adds to the shell: the default export of its `screens.ts`. */
export interface Screens<Name extends Namespace> {
  namespace: Name;
  screens: Screen<Name>[];
  actions?: (Listed<Name> & Place)[];
  finders?: Finder<Name>[];
  /** Drawn in the status bar for as long as someone is signed in. */
  status?(): Promise<ComponentType>;
}

export const screens = <Name extends Namespace>(description: Screens<Name>) => description;
