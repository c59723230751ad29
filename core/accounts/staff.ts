// The people of this desk. What signing in depends on is kept in settings, which no server can change or take away.
import { createHmac, randomUUID } from 'node:crypto';
import { deskId } from '../desk.ts';
import type { Person } from '../permissions.ts';
import { Refusal } from '../refusal.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { MOST_PEOPLE } from './credentials.ts';
import type { WrappedKey, Wrapper } from './keys.ts';
import { account } from './kinds.ts';

export interface Member extends Person {
  disabled: boolean;
}

/** What is needed before the desk's key is open. It holds no name. */
export interface Login {
  id: string;
  nameHash: string;
  isOwner: boolean;
  key: WrappedKey;
}

export const staff = setting<Member[]>('accounts.staff', [], { sealed: true });
export const logins = setting<Login[]>('accounts.logins', []);
export const recoveryWrap = setting<WrappedKey | null>('accounts.recovery', null);

function hashOfName(desk: string, name: string): string {
  const folded = name.normalize('NFKC').toLowerCase().replaceAll(/\s/g, '');
  return createHmac('sha256', desk).update(folded).digest('base64');
}

/** All that it takes to open a desk's key. Each backup carries a copy. */
export interface Keyring {
  desk: string;
  logins: Login[];
  recovery: WrappedKey | null;
}

export function keyringOf(store: Store): Keyring {
  return { desk: store.setting(deskId), logins: store.setting(logins), recovery: store.setting(recoveryWrap) };
}

/** The login of that name, or with no name those of the owners. */
export function loginsNamed(keyring: Keyring, name = ''): Login[] {
  const hash = name.trim() && hashOfName(keyring.desk, name);
  return keyring.logins.filter((login) => (hash ? login.nameHash === hash : login.isOwner));
}

export const isBarred = (store: Store, id: string) => store.get(account, id)?.barred ?? false;

export const mayWork = (store: Store, member: Member) => !member.disabled && !isBarred(store, member.id);

export function requireMember(store: Store, id: string): Member {
  const member = store.setting(staff).find((each) => each.id === id);
  if (!member) throw new Refusal('common.notFound');
  return member;
}

/** Wraps the key that the desk has open. */
export function wrapKey(store: Store, wrap: Wrapper): WrappedKey {
  if (!store.codec.key) throw new Refusal('common.signInFirst');
  return wrap(store.codec.key);
}

const withEntry = <Entry extends { id: string }>(list: Entry[], entry: Entry) =>
  list.some(({ id }) => id === entry.id) ? list.map((each) => (each.id === entry.id ? entry : each)) : [...list, entry];

/** Adds or changes a person. `password` is needed for a new one, and replaces that of a known one. */
export function saveMember(tx: Transaction, member: Member, password?: Wrapper): Member {
  const { store } = tx;
  const { id } = member;
  const known = store.setting(logins);
  const nameHash = hashOfName(store.setting(deskId), member.name);
  const key = password ? wrapKey(store, password) : known.find((login) => login.id === id)?.key;
  if (!key) throw new Refusal('common.notFound');
  if (known.some((login) => login.nameHash === nameHash && login.id !== id)) {
    throw new Refusal('accounts.nameTaken', { name: member.name });
  }

  const everyone = withEntry(store.setting(staff), member);
  if (everyone.length > MOST_PEOPLE) throw new Refusal('accounts.tooManyPeople', { most: MOST_PEOPLE });
  if (!everyone.some(({ roles, disabled }) => roles.includes('owner') && !disabled)) {
    throw new Refusal('accounts.lastOwner');
  }
  tx.set(staff, everyone);
  tx.set(logins, withEntry(known, { id, nameHash, isOwner: member.roles.includes('owner'), key }));
  tx.put(account, { desk: '', barred: false, ...store.get(account, id), ...member });
  return member;
}

export const newMember = (name: string, roles: Person['roles']): Member => ({
  id: randomUUID(),
  name,
  roles,
  disabled: false,
});
