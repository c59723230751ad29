import { z } from 'zod';
import { nothing, operation, standalone } from '../operation.ts';
import { setting } from '../store/setting.ts';
import { checkPassword, personName, secret } from './credentials.ts';
import { wrapperOf } from './keys.ts';
import { prepareOwner } from './owner.ts';
import { admit, personToRecover, provePassword, proveRecoveryKey, setPassword } from './sign-in.ts';
import { keyringOf, logins, loginsNamed, mayWork, staff } from './staff.ts';

const idleMinutes = setting('accounts.idleMinutes', 10);

const anyName = z.string().max(200).optional();

export const signInOperations = {
  createDesk: standalone({
    input: z.object({ name: personName, password: secret }),
    async run({ name, password }, { host }) {
      const { id, recoveryKey, install } = await prepareOwner(name, password);
      admit(await host.create(install), id);
      return { recoveryKey };
    },
  }),

  /** What the sign-in screen may know. Names are sealed, so there are none until someone has opened the key. */
  door: standalone({
    input: nothing,
    async run(_, { host }) {
      const { store } = await host.requireDesk();
      store.topics.read('session');
      const members = store.codec.key ? store.setting(staff).filter((member) => mayWork(store, member)) : [];
      return { names: members.map(({ name }) => name), isShared: store.setting(logins).length > 1 };
    },
  }),

  signIn: standalone({
    input: z.object({ name: anyName, password: secret }),
    async run({ name, password }, { host }) {
      const desk = await host.requireDesk();
      const { id, key } = await provePassword(desk.store, loginsNamed(keyringOf(desk.store), name), password);
      admit(desk, id, key);
    },
  }),

  recover: standalone({
    input: z.object({ recoveryKey: secret, name: anyName, password: secret }),
    async run({ recoveryKey, name, password }, { host }) {
      checkPassword(password);
      const desk = await host.requireDesk();
      const { store } = desk;
      const [key, wrap] = await Promise.all([proveRecoveryKey(keyringOf(store), recoveryKey), wrapperOf(password)]);
      store.codec.key = key;
      const id = personToRecover(store, name);
      await store.write((tx) => setPassword(tx, id, wrap), { person: 'recovery' });
      admit(desk, id);
    },
  }),

  lock: operation({
    input: nothing,
    permission: 'signedIn',
    run(_, { desk, store }) {
      // Nobody could unlock the sample desk.
      if (store.setting(logins).length > 0) desk.lock();
    },
  }),

  idleMinutes: operation({
    input: nothing,
    permission: 'signedIn',
    run: (_, { store }) => store.setting(idleMinutes),
  }),

  setIdleMinutes: operation({
    input: z.object({ minutes: z.int().min(1).max(240) }),
    permission: 'own',
    run: ({ minutes }, { write }) => write((tx) => tx.set(idleMinutes, minutes)),
  }),
};
