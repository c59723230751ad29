import type { DeskArea } from './store/kind.ts';

export const ROLES = ['owner', 'manager', 'counter', 'advisor', 'editor', 'reviewer'] as const;
export type Role = (typeof ROLES)[number];

export interface Person {
  id: string;
  name: string;
  roles: Role[];
}

/** Who may do what, and the area that their desk must have. An owner holds every role. */
const GRANTS = {
  signedIn: { roles: ROLES },
  serve: { roles: ['counter', 'manager'], area: 'counter' },
  manage: { roles: ['manager'], area: 'counter' },
  advise: { roles: ['advisor'], area: 'advising' },
  edit: { roles: ['editor'], area: 'guides' },
  review: { roles: ['reviewer'], area: 'review' },
  own: { roles: [] },
  administer: { roles: [], area: 'admin' },
} as const satisfies Record<string, Grant>;

interface Grant {
  roles: readonly Role[];
  area?: DeskArea;
}

/** `anyone` is for what must work before signing in. */
export type Permission = keyof typeof GRANTS | 'anyone';

export function permissionsOf(person: Person | undefined, deskAreas: readonly DeskArea[]): Permission[] {
  const held = Object.entries<Grant>(GRANTS).filter(
    ([, { roles, area }]) =>
      person?.roles.some((role) => role === 'owner' || roles.includes(role)) && (!area || deskAreas.includes(area)),
  );
  return ['anyone', ...held.map(([name]) => name as Permission)];
}
