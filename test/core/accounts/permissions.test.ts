import { expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { deskAreas } from '#core/desk.ts';
import { ROLES } from '#core/permissions.ts';
import { launch } from './office.ts';

/** What each role holds, said here a second time so that a change to it has to be meant. */
const HELD = {
  owner: ['signedIn', 'serve', 'manage', 'advise', 'edit', 'review', 'own', 'administer'],
  manager: ['signedIn', 'serve', 'manage'],
  counter: ['signedIn', 'serve'],
  advisor: ['signedIn', 'advise'],
  editor: ['signedIn', 'edit'],
  reviewer: ['signedIn', 'review'],
};

/** The real table of operations, each made to do nothing, on a real desk. */
async function emptiedDesk() {
  const idle = { input: { parse() {} }, run: () => 'ran' };
  const emptied = (operations) => Object.entries(operations).map(([name, each]) => [name, { ...each, ...idle }]);
  const app = launch({
    areas: AREAS.map((each) => ({ ...each, operations: Object.fromEntries(emptied(each.operations)) })),
  });
  (await app.host.create()).lock();
  const namesWhere = (holds) => [...app.host.operations].filter(([, each]) => holds(each)).map(([name]) => name);
  return {
    app,
    needing: (permissions) => namesWhere(({ permission }) => ['anyone', ...permissions].includes(permission)),
    /** Calls every operation, and gives the names of those that ran. */
    async ranFor(roles) {
      const ran = [];
      for (const name of app.host.operations.keys()) {
        const outcome = await app.host.call(name, undefined, { person: roles && { id: 'someone', name: '', roles } });
        if (outcome.value === 'ran') ran.push(name);
        else expect(outcome.failure.code).toBe(roles ? 'common.notAllowed' : 'common.signInFirst');
      }
      return ran;
    },
  };
}

test.each(ROLES)('of all operations, %s can call exactly those of the role', async (role) => {
  const { ranFor, needing } = await emptiedDesk();
  expect(await ranFor([role])).toEqual(needing(HELD[role]));
});

test('roles add up, and even an owner has only the areas of the desk', async () => {
  const { app, ranFor, needing } = await emptiedDesk();
  expect(await ranFor(['counter', 'editor'])).toEqual(needing(['signedIn', 'serve', 'edit']));
  await app.store.write((tx) => tx.set(deskAreas, ['guides']));
  expect(await ranFor(['owner'])).toEqual(needing(['signedIn', 'edit', 'own']));
});

test('with nobody signed in, only the way in and the tools that need no desk are open', async () => {
  const { ranFor } = await emptiedDesk();
  expect((await ranFor(undefined)).sort()).toEqual([
    'accounts.createDesk',
    'accounts.door',
    'accounts.inspectBackup',
    'accounts.recover',
    'accounts.restore',
    'accounts.setAside',
    'accounts.shelf',
    'accounts.signIn',
    'counter.price',
    'counter.priceSheet',
    'desk.createSample',
    'desk.doctor',
    'desk.session',
    'students.render',
    'sync.addDesk',
    'sync.addSite',
    'sync.members',
    'sync.revoke',
    'sync.setAreas',
    'sync.setUpServer',
  ]);
});

test('students are for advisors, listings for reviewers, and the counter for its staff', async () => {
  const { ranFor } = await emptiedDesk();
  const open = new Set(await ranFor(undefined));
  const reach = async (role) => (await ranFor([role])).filter((name) => !open.has(name));
  const within = (names, areas) => names.filter((name) => areas.includes(name.split('.')[0]));
  const owned = { students: 'advisor', marketplace: 'reviewer', catalog: 'counter', reservations: 'counter' };
  for (const role of ['counter', 'advisor', 'editor', 'reviewer']) {
    const foreign = Object.keys(owned).filter((area) => owned[area] !== role);
    expect(within(await reach(role), foreign), role).toEqual([]);
  }
  expect(await reach('counter')).not.toContain('catalog.import');
});
