import { type Desk, perDesk } from '../desk.ts';
import { Refusal } from '../refusal.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { recordDeed } from './audit.ts';
import { recoverySecret, unwrap, type Wrapper } from './keys.ts';
import { account } from './kinds.ts';
import {
  type Keyring,
  keyringOf,
  type Login,
  loginsNamed,
  mayWork,
  type Member,
  requireMember,
  saveMember,
  staff,
} from './staff.ts';
import { type Failures, waitAfter } from './throttle.ts';

const failuresOf = (login: string) => setting<Failures>(`accounts.failures:${login}`, { count: 0, lastAt: 0 });

function refuseWhileWaiting(store: Store, login: string): void {
  const wait = waitAfter(store.setting(failuresOf(login)), store.clock());
  if (wait > 0) throw new Refusal('accounts.tooManyTries', { seconds: Math.ceil(wait / 1000) });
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
  await store.write(
    (tx) => {
      for (const { id } of candidates) {
        tx.set(failuresOf(id), { count: store.setting(failuresOf(id)).count + 1, lastAt: tx.now });
        recordDeed(tx, 'failedSignIn', account.name, [id]);
      }
    },
    { person: 'stranger' },
  );
  throw new Refusal('accounts.wrongPassword');
}

/** The desk's key. A recovery key is too long to guess, so failures need no slowing. */
export async function proveRecoveryKey({ recovery }: Keyring, typed: string): Promise<Uint8Array> {
  const key = recovery && (await unwrap(recovery, recoverySecret(typed)));
  if (!key) throw new Refusal('accounts.wrongRecoveryKey');
  return key;
}

/** No data is lost: the desk's key stays the same, and is only wrapped anew. */
export function setPassword(tx: Transaction, id: string, password: Wrapper): void {
  saveMember(tx, requireMember(tx.store, id), password);
  tx.set(failuresOf(id), undefined);
  recordDeed(tx, 'password', account.name, [id]);
}

/** Whose password a recovery key resets: the person of that name, or with no name the first owner at work. */
export function personToRecover(store: Store, name?: string): string {
  const members = loginsNamed(keyringOf(store), name).map(({ id }) => requireMember(store, id));
  const member = members.find((each) => mayWork(store, each)) ?? members[0];
  if (!member) throw new Refusal('accounts.unknownName');
  return member.id;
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
