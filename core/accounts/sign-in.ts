import { type Desk, perDesk } from '../desk.ts';
import { Refusal } from '../refusal.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import { recordDeed } from './audit.ts';
import { recoverySecret, unwrap } from './keys.ts';
import { account } from './kinds.ts';
import { hashOfName, type Login, logins, mayWork, type Member, recoveryWrap, requireMember, staff } from './staff.ts';
import { type Failures, waitAfter } from './throttle.ts';

export const failuresOf = (login: string) => setting<Failures>(`accounts.failures:${login}`, { count: 0, lastAt: 0 });

function refuseWhileWaiting(store: Store, login: string): void {
  const wait = waitAfter(store.setting(failuresOf(login)), store.clock());
  if (wait > 0) throw new Refusal('accounts.tooManyTries', { seconds: Math.ceil(wait / 1000) });
}

/** The login of that name, or with no name those of the owners. */
export function loginsNamed(store: Store, name?: string): Login[] {
  const hash = name && hashOfName(store, name);
  return store.setting(logins).filter((login) => (hash ? login.nameHash === hash : login.isOwner));
}

/** Finds the login that a password opens, and with it the desk's key. Failures are counted, and slow the next try. */
export async function provePassword(store: Store, candidates: Login[], password: string) {
  for (const { id, key: wrapped } of candidates) {
    refuseWhileWaiting(store, id);
    const key = await unwrap(wrapped, password);
    // Again, so that guesses made all at once gain nothing.
    refuseWhileWaiting(store, id);
    if (!key) continue;
    if (store.setting(failuresOf(id)).count > 0) await store.write((tx) => tx.set(failuresOf(id), undefined));
    return { id, key };
  }
  await store.write((tx) => {
    for (const { id } of candidates) {
      tx.set(failuresOf(id), { count: store.setting(failuresOf(id)).count + 1, lastAt: tx.now });
      recordDeed(tx, 'failedSignIn', account.name, [id]);
    }
  });
  throw new Refusal('accounts.wrongPassword');
}

/** The desk's key. A recovery key is too long to guess, so failures need no slowing. */
export async function proveRecoveryKey(store: Store, typed: string): Promise<Uint8Array> {
  const wrapped = store.setting(recoveryWrap);
  const key = wrapped && (await unwrap(wrapped, recoverySecret(typed)));
  if (!key) throw new Refusal('accounts.wrongRecoveryKey');
  return key;
}

const personOf = ({ id, name, roles }: Member) => ({ id, name, roles });

/** A change of roles, or being disabled from any desk, reaches the person who is signed in at once. */
const followChanges = perDesk((desk) => {
  const { store } = desk;
  store.topics.on('change', (topics) => {
    if (!topics.includes(account.name) && !topics.includes(`setting:${staff.name}`)) return;
    const member = store.setting(staff).find(({ id }) => id === desk.person?.id);
    if (member && !mayWork(store, member)) desk.lock();
    else if (member && JSON.stringify(personOf(member)) !== JSON.stringify(desk.person)) desk.admit(personOf(member));
  });
});

/** Lets in someone who has proved who they are. */
export function admit(desk: Desk, id: string, key = desk.store.codec.key): void {
  // Even for someone who is turned away: sync must run for this desk to hear that they may work again.
  desk.store.codec.key = key;
  const member = requireMember(desk.store, id);
  if (!mayWork(desk.store, member)) {
    desk.lock();
    throw new Refusal('accounts.disabled');
  }
  followChanges(desk);
  desk.admit(personOf(member));
}
