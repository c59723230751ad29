import { z } from 'zod';
import { area } from '../area.ts';
import { languageCode } from '../language/language.ts';
import { operation, standalone } from '../operation.ts';
import { recordChanges } from './audit.ts';
import { consentIn } from './consent-wording.ts';
import { consentPurpose } from './consent.ts';
import { personName, secret } from './credentials.ts';
import { account, audit, erasure } from './kinds.ts';
import { prepareOwner } from './owner.ts';
import { admit, loginsNamed, provePassword } from './sign-in.ts';

export const accounts = area({
  name: 'accounts',
  kinds: [account, audit, erasure],
  beforeCommit: recordChanges,
  operations: {
    createDesk: standalone({
      input: z.object({ name: personName, password: secret }),
      async run({ name, password }, { host }) {
        const { id, recoveryKey, install } = await prepareOwner(name, password);
        admit(await host.create(install), id);
        return { recoveryKey };
      },
    }),
    signIn: standalone({
      input: z.object({ name: z.string().max(200).optional(), password: secret }),
      async run({ name, password }, { host }) {
        const desk = await host.requireDesk();
        const { id, key } = await provePassword(desk.store, loginsNamed(desk.store, name?.trim()), password);
        admit(desk, id, key);
      },
    }),
    consent: operation({
      input: z.object({ purpose: consentPurpose, language: languageCode }),
      permission: 'signedIn',
      run: ({ purpose, language }, context) => consentIn(context, purpose, language),
    }),
  },
});
