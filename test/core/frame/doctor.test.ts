import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '#core/calendar.ts';
import { logFault } from '#core/fault-log.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';

const problems = ({ findings }) => findings.flatMap(({ problem }) => problem?.code ?? []);

test('a sound desk has no problem, and a clock that went back is one', async () => {
  const { call, clock } = await testDesk({ now: '2027-03-01T03:00Z' });
  await call('reservations.setStock', { sku: 'phone', count: 1 });
  expect(problems(await call('desk.doctor'))).toEqual([]);
  clock.now -= DAY;
  expect(problems(await call('desk.doctor'))).toEqual(['common.doctor.clockWentBack']);
});

test('doctor says what to do about a damaged desk, and its report names no person and no folder', async () => {
  const folder = testFolder();
  writeFileSync(join(folder, 'desk.sqlite'), 'not a database '.repeat(100));
  await logFault(folder, new TypeError('cannot read 김민준'), 0);
  const report = join(folder, 'report.txt');

  const { code, stdout } = await changgu(folder, ['doctor', '--report', report]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/database +problem +.*Restore it from a backup/);
  expect(stdout).toMatch(/fonts +ok/);
  expect(readFileSync(report, 'utf8')).toMatch(/database: common.damaged[^]*TypeError[^]*doctor.test.ts/);
  expect(readFileSync(report, 'utf8')).not.toMatch(/김민준|\//);
});
