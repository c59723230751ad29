import type { Transaction } from '../store/transaction.ts';
import { checkPassword } from './credentials.ts';
import { newRecoveryKey, recoverySecret, wrapperOf } from './keys.ts';
import { newMember, recoveryWrap, saveMember, wrapKey } from './staff.ts';

/** A new recovery key, and the step that makes it the desk's only one. */
export async function prepareRecoveryKey() {
  const recoveryKey = newRecoveryKey();
  const wrap = await wrapperOf(recoverySecret(recoveryKey));
  return { recoveryKey, install: (tx: Transaction) => tx.set(recoveryWrap, wrapKey(tx.store, wrap)) };
}

/** A desk's first owner and recovery key, and the step that puts the desk under them. */
export async function prepareOwner(name: string, password: string) {
  checkPassword(password);
  const [wrap, recovery] = await Promise.all([wrapperOf(password), prepareRecoveryKey()]);
  const owner = newMember(name, ['owner']);
  return {
    id: owner.id,
    recoveryKey: recovery.recoveryKey,
    install(tx: Transaction) {
      saveMember(tx, owner, wrap);
      recovery.install(tx);
    },
  };
}
