import { z } from 'zod';
import { unguardedKey } from '../desk.ts';
import { languageCode } from '../language/language.ts';
import { byId, type Context, type NamedFile, nothing, operation } from '../operation.ts';
import { makePdf } from '../pdf/engine.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { Refusal } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import { recordDeed } from './audit.ts';
import { checkPassword, personName, roleList, secret } from './credentials.ts';
import { wrapperOf } from './keys.ts';
import { account } from './kinds.ts';
import { prepareRecoveryKey } from './owner.ts';
import { recoverySheet } from './recovery-sheet.ts';
import { provePassword, setPassword } from './sign-in.ts';
import { isBarred, logins, newMember, requireMember, saveMember, staff } from './staff.ts';

/** A desk that was left unlocked must not be enough to take an account over. */
function proveSelf({ store, person }: Context, password: string) {
  const own = store.setting(logins).filter(({ id }) => id === person.id);
  return provePassword(store, own, password);
}

const worksHere = (store: Store, id: string) => store.setting(logins).some((login) => login.id === id);

async function replacePassword({ write }: Context, id: string, password: string): Promise<void> {
  checkPassword(password);
  const wrap = await wrapperOf(password);
  await write((tx) => setPassword(tx, id, wrap));
}

export const staffOperations = {
  people: operation({
    input: nothing,
    permission: 'own',
    run: (_, { store }) => store.setting(staff).map((member) => ({ ...member, barred: isBarred(store, member.id) })),
  }),

  addPerson: operation({
    input: z.object({ name: personName, roles: roleList, password: secret }),
    permission: 'own',
    async run({ name, roles, password }, { store, write }) {
      if (store.setting(unguardedKey)) throw new Refusal('accounts.ownerFirst');
      checkPassword(password);
      const wrap = await wrapperOf(password);
      return write((tx) => saveMember(tx, newMember(name, roles), wrap));
    },
  }),

  changePerson: operation({
    input: byId.extend({ name: personName.optional(), roles: roleList.optional(), disabled: z.boolean().optional() }),
    permission: 'own',
    run: ({ id, name, roles, disabled }, { store, write }) =>
      write((tx) => {
        const was = requireMember(store, id);
        return saveMember(tx, {
          id,
          name: name ?? was.name,
          roles: roles ?? was.roles,
          disabled: disabled ?? was.disabled,
        });
      }),
  }),

  resetPassword: operation({
    input: byId.extend({ password: secret }),
    permission: 'own',
    run: ({ id, password }, context) => replacePassword(context, id, password),
  }),

  changePassword: operation({
    input: z.object({ current: secret, password: secret }),
    permission: 'signedIn',
    async run({ current, password }, context) {
      await proveSelf(context, current);
      await replacePassword(context, context.person.id, password);
    },
  }),

  replaceRecoveryKey: operation({
    input: z.object({ password: secret }),
    permission: 'own',
    async run({ password }, context) {
      await proveSelf(context, password);
      const { recoveryKey, install } = await prepareRecoveryKey();
      await context.write((tx) => {
        install(tx);
        recordDeed(tx, 'recoveryKey');
      });
      return { recoveryKey };
    },
  }),

  recoverySheet: operation({
    input: z.object({ recoveryKey: secret, language: languageCode }),
    permission: 'own',
    background: true,
    async run(given, { languages, person, now }): Promise<NamedFile> {
      const sheet = recoverySheet({ ...given, name: person.name, at: now }, languages.t(given.language, 'accounts'));
      return { name: safeFileName(sheet.title, 'pdf'), bytes: await makePdf(sheet, languages) };
    },
  }),

  peopleElsewhere: operation({
    input: nothing,
    permission: 'administer',
    run: (_, { store }) => store.all(account).filter(({ id }) => !worksHere(store, id)),
  }),

  /** Disables a person at another desk, or lets them back. That desk obeys when it next syncs. */
  bar: operation({
    input: byId.extend({ barred: z.boolean() }),
    permission: 'administer',
    async run({ id, barred }, { store, write }) {
      if (barred && worksHere(store, id)) throw new Refusal('common.notAllowed');
      await write((tx) => tx.patch(account, id, { barred }));
    },
  }),
};
