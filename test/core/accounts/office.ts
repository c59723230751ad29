// A small office with people of both sorts, so that these tests depend on no area's forms.
import { readFileSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { accounts } from '#core/accounts/area.ts';
import { admit } from '#core/accounts/sign-in.ts';
import { area } from '#core/area.ts';
import { deskFileIn } from '#core/desk.ts';
import { valueOf } from '#core/failure.ts';
import { Host } from '#core/host.ts';
import { kind } from '#core/store/kind.ts';
import { sync } from '#core/sync/area.ts';
import { workplace } from '#core/workplace/area.ts';
import { testFolder } from '#test/support/core.ts';

export const PASSWORD = 'correct horse battery';

export const pupil = kind({
  name: 'pupil',
  area: 'advising',
  schema: z.object({ name: z.string(), photo: z.string().optional() }),
  personal: ['name'],
  attachments: ({ photo }) => (photo ? [photo] : []),
  person: { nameOf: ({ name }) => name, retention: { days: 365, automatic: false } },
});

export const memo = kind({
  name: 'memo',
  area: 'advising',
  schema: z.object({ pupil: z.string(), text: z.string() }),
  personal: ['text'],
  columns: ['pupil'],
  belongsTo: { kind: 'pupil', field: 'pupil' },
});

export const buyer = kind({
  name: 'buyer',
  area: 'counter',
  schema: z.object({ name: z.string() }),
  personal: ['name'],
  person: { nameOf: ({ name }) => name, retention: { days: 30, automatic: true } },
});

export const hold = kind({
  name: 'hold',
  area: 'counter',
  schema: z.object({ buyer: z.string(), endedAt: z.number().nullable(), label: z.string().default('') }),
  columns: ['buyer'],
  belongsTo: { kind: 'buyer', field: 'buyer', kept: true, neededUntil: ({ endedAt }) => endedAt ?? Infinity },
});

const office = area({
  name: 'office',
  kinds: [pupil, memo, buyer, hold],
  operations: {},
  sample: ({ write }) =>
    write((tx) => {
      for (const id of ['untouched', 'renamed', 'advised']) tx.put(pupil, { id, name: id });
    }),
});

export const OFFICE = [workplace, accounts, sync, office];

/** A data folder as the app has it at launch: nobody is signed in. `clock.now` is its time. */
export function launch({
  folder = testFolder(),
  areas = OFFICE,
  clock = { now: Date.parse('2027-03-02T01:00Z') },
} = {}) {
  const host = new Host({ folder, areas, clock: () => clock.now });
  host.on('fault', (error) => console.error(error));
  onTestFinished(() => host.close());
  return {
    host,
    folder,
    clock,
    call: async (name, input?, options?) => valueOf(await host.call(name, input, options)),
    get store() {
      return host.desk.store;
    },
    write: (work) => host.context(host.desk.person).write(work),
    async restart(options = {}) {
      await host.close();
      return launch({ folder, areas, clock, ...options });
    },
  };
}

const founded = new Map();

/** Hashing the owner's password and the recovery key is slow by design, so it is done once. */
async function foundOffice(areas) {
  const app = launch({ areas });
  const { recoveryKey } = await app.call('accounts.createDesk', { name: '박사장', password: PASSWORD });
  const opening = { recoveryKey, owner: app.host.desk.person.id, key: app.store.codec.key };
  await app.host.close();
  return { ...opening, file: readFileSync(deskFileIn(app.folder)) };
}

/** An office with an owner, who is signed in. Each is a copy of one desk, with the same id. */
export async function ownedOffice({ areas = OFFICE } = {}) {
  if (!founded.has(areas)) founded.set(areas, await foundOffice(areas));
  const { file, owner, key, recoveryKey } = founded.get(areas);
  const app = launch({ areas });
  writeFileSync(deskFileIn(app.folder), file);
  admit(await app.host.open(), owner, key);
  return Object.assign(app, { recoveryKey });
}

/** An office with no accounts, where passwords are not the subject. */
export async function openOffice() {
  const app = launch();
  await app.host.create();
  return app;
}

export const namesOf = (app, of) => app.store.find(of).map(({ name }) => name);
