import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { merge, same, withValues } from '#core/sync/merge.ts';
import { page } from './shop.ts';

const texts = fc.dictionary(fc.constantFrom('ko', 'en', 'vi'), fc.constantFrom('a', 'b', 'c'));
const state = fc.option(fc.record({ title: texts, body: texts, archived: fc.boolean() }), { freq: 10 });
const sides = fc.record({ ancestor: state, mine: state, theirs: state });

test('whichever desk comes first, the same clashes are found and the same choices give the same record', async () => {
  await fc.assert(
    fc.property(sides, ({ ancestor, mine, theirs }) => {
      const here = merge(page, { ancestor, mine, theirs });
      const there = merge(page, { ancestor, mine: theirs, theirs: mine });
      expect(here.clashes).toHaveLength(there.clashes.length);
      expect(
        same(
          withValues(here.merged, here.clashes, (clash) => clash.theirs),
          there.merged,
        ),
      ).toBe(true);
    }),
  );
});

test('merging the result again with the same record changes nothing', async () => {
  await fc.assert(
    fc.property(sides, (each) => {
      const { merged } = merge(page, each);
      expect(same(merge(page, { ...each, mine: merged }).merged, merged)).toBe(true);
    }),
  );
});

test('records are the same in any order of keys, but lists keep their order and length', () => {
  expect(same({ a: 1, b: { c: null, d: [1] } }, { b: { d: [1] }, a: 1, e: undefined })).toBe(true);
  for (const [one, other] of [
    [
      [1, 2],
      [2, 1],
    ],
    [[null], []],
    [[], {}],
    ['', null],
    [0, false],
  ]) {
    expect(same(one, other)).toBe(false);
  }
});
