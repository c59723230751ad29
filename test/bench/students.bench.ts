// The real app on a desk of 2,000 students: its longest pause while it imports them and exports 500.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { interleave, longestPause, report, scale, scaled } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { openApp } from '#test/support/window.ts';
import { unseenWord } from './pdf/resume.ts';
import { seed, someName } from './workloads/students.ts';

const [STUDENTS, CLASS] = [scaled(2000), scaled(500)];
const scratch = newFolder();
const [folder, out] = [join(scratch, 'desk'), join(scratch, 'out')];

const desk = await openDesk({ folder });
await seed(desk, scale);
await desk.close();

const app = await openApp(folder);

try {
  await app.goTo('students');
  const students = (await app.call('students.ids', {})).slice(0, CLASS);
  await app.answerDialogs(out);
  await app.call('window.choosePath', { to: 'folder' });
  report({
    name: 'stall-export',
    ...(await longestPause(app, () => app.call('students.exportClass', { students, folder: out }))),
  });
  assert.equal(readdirSync(out).length, CLASS);

  const rows = Array.from({ length: STUDENTS }, (_, number) => `${unseenWord()},N${number},2003-05-14,D-2,2028-02-28`);
  const content = ['성명,학번,생년월일,비자,비자 만료일', ...rows].join('\n');
  report({
    name: 'stall-student-import',
    ...(await longestPause(app, () => app.call('students.import', { content }))),
  });

  const { search, preview } = await interleave({
    search: () => app.call('students.list', { query: someName().slice(0, 5), limit: 200 }),
    preview: (round) =>
      app.page.evaluate(
        async (id) => void (await window.changgu.call('students.preview', { student: id })),
        students[round % CLASS],
      ),
  });
  report({
    name: 'student-search',
    ours: search.p95,
    peer: 100,
    goal: 1,
    note: `p95 through the window, ${2 * STUDENTS} students`,
  });
  report({
    name: 'student-preview',
    ours: preview.p95,
    peer: 100,
    goal: 1,
    note: 'p95 through the window, to the bytes',
  });
} finally {
  await app.close();
  removeFolder(scratch);
}
