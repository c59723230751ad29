import { setImmediate as breathe } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { memoryIndex } from '#core/search/memory-index.ts';
import { student } from '#core/students/kinds.ts';
import { testDesk } from '#test/support/core.ts';

const find = memoryIndex(student, ({ nameLatin }) => ({ title: nameLatin }));

test('names that are added, changed and removed, also while the index is being built, are found as they are now', async () => {
  const { desk, store } = await testDesk();
  const name = (id, nameLatin) => store.write((tx) => tx.put(student, { id, nameLatin }));
  const ids = async (query) => (await find(desk, query, { language: 'en' })).matches.map(({ id }) => id).sort();
  await store.write((tx) => {
    for (let id = 0; id < 900; id++) tx.put(student, { id: `s${id}`, nameLatin: id < 3 ? 'Nguyễn Mai' : 'Aziz' });
  });

  const first = ids('nguyen');
  await breathe();
  await name('s0', 'Sita Rai');
  await store.write((tx) => tx.remove(student, 's1'));
  expect(await first).toEqual(['s2']);

  await name('new', 'Sita Gurung');
  await store.write((tx) => tx.remove(student, 's2'));
  expect([await ids('sita'), await ids('nguyen')]).toEqual([['new', 's0'], []]);
});
