import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LARGEST_FILE } from '#core/limits.ts';
import { changgu, testFolder } from '#test/support/core.ts';

function fileOf(size) {
  const path = join(testFolder(), 'given');
  writeFileSync(path, '');
  truncateSync(path, size);
  return path;
}

test.each([
  ['a folder in place of a file', (folder) => [folder, ['quote', folder], folder]],
  ['a file in place of the data folder', () => [fileOf(0), ['init', '--owner', 'Kim'], 'given']],
  ['a name too long for the disk', (folder) => [folder, ['quote', 'x'.repeat(300)], 'no such file']],
  ['a huge file', (folder) => [folder, ['quote', fileOf(LARGEST_FILE + 1)], '256 MB']],
  ['no desk', (folder) => [folder, ['catalog', 'list'], 'changgu init']],
])('%s is a refusal: exit 1, its cause on standard error, and nothing else', async (_, arrange) => {
  const [folder, args, cause] = arrange(testFolder());
  const { code, stdout, stderr } = await changgu(folder, [...args, '--json']);
  expect([code, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringContaining(cause)]]);
});

test.each([['frobnicate'], ['stock set phone many'], ['reserve --sku phone']])(
  '`%s` is wrong usage: exit 2',
  async (line) => {
    expect(await changgu(testFolder(), line.split(' '))).toMatchObject({ code: 2, stdout: '' });
  },
);
