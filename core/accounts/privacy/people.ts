// Which kinds are people, and which are about them, as their descriptions say.
import type { Permission } from '../../permissions.ts';
import { type Belonging, columnOf, type Fields, type Kind, type PersonRule } from '../../store/kind.ts';
import type { Store } from '../../store/store.ts';

export type PersonKind = Kind & { person: PersonRule<Fields> };
export type Belongings = Belonging<Fields> & { of: Kind };

export function personKinds(store: Store): PersonKind[] {
  return [...store.kinds.values()].filter((kind): kind is PersonKind => kind.person !== undefined);
}

export function belongingsOf(store: Store, personKind: string): Belongings[] {
  return [...store.kinds.values()].flatMap((of) =>
    of.belongsTo?.kind === personKind ? [{ ...of.belongsTo, of }] : [],
  );
}

export function recordsAbout(store: Store, { of, field }: Belongings, person: string) {
  return store.find(of, `WHERE "${columnOf(field)}" = ?`, person);
}

/** Whoever works with people of an area may also erase and export them. */
export const CARER: Record<Kind['area'], Permission> = {
  counter: 'serve',
  advising: 'advise',
  guides: 'edit',
  review: 'review',
  admin: 'administer',
  all: 'own',
};
