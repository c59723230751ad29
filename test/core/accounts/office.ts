// A small office with people of both sorts, so that these tests depend on no area's forms.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { accounts } from '#core/accounts/area.ts';
import { area } from '#core/area.ts';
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

/** An office with an owner, who is signed in. */
export async function ownedOffice(options?) {
  const app = launch(options);
  const { recoveryKey } = await app.call('accounts.createDesk', { name: '박사장', password: PASSWORD });
  return Object.assign(app, { recoveryKey });
}

/** An office with no accounts, where passwords are not the subject. */
export async function openOffice() {
  const app = launch();
  await app.host.create();
  return app;
}

export const namesOf = (app, of) => app.store.find(of).map(({ name }) => name);

/** The files under a folder that hold a text, in any encoding that the app could have written. */
export function filesHolding(folder, text) {
  const forms = [text, text.normalize('NFD')].flatMap((form) => [Buffer.from(form), Buffer.from(form, 'utf16le')]);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter((entry) => forms.some((form) => readFileSync(join(entry.parentPath, entry.name)).includes(form)))
    .map(({ name }) => name);
}
