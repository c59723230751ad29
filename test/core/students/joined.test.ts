import { expect, test } from 'vitest';
import { pdfText } from '#test/support/pdf.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';
import { addStudent, everyone, sheet } from '#test/support/students.ts';

async function twoDesks() {
  const server = await testServer();
  return { server, here: await joinedDesk(server, ['advising']), there: await joinedDesk(server, ['advising']) };
}

test('an export reopens as it was at another advising desk, where the same content gives the same bytes', async () => {
  const { here, there } = await twoDesks();
  const student = await addStudent(here.call);
  const { bytes } = await here.call('students.export', { student });
  await here.sync();
  await there.sync();
  const [kept] = await there.call('students.history', { id: student });
  expect(Buffer.from((await there.call('students.reopen', { id: kept.id })).bytes).equals(bytes)).toBe(true);
  expect((await there.call('students.export', { student })).bytes).toEqual(bytes);
});

test('two desks that import one class list, and export it on one day, make one student and no conflict', async () => {
  const { here, there } = await twoDesks();
  for (const desk of [here, there]) {
    await desk.call('students.import', sheet('Name,Birth date', 'Aziz,2002-07-21'));
    await desk.call('students.export', { student: (await everyone(desk.call))[0].id });
  }
  for (const desk of [here, there, here]) await desk.sync();
  expect(await everyone(here.call)).toHaveLength(1);
  expect(await there.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
});

test('an import that is undone leaves the other desk too, and can be made again', async () => {
  const { here, there } = await twoDesks();
  const file = sheet('Name,Birth date', 'Aziz,2002-07-21');
  const heldThere = async () => {
    for (const desk of [here, there]) await desk.sync();
    return everyone(there.call);
  };
  const { receipt } = await here.call('students.import', file);
  expect(await heldThere()).toHaveLength(1);
  await here.call('students.undoImport', { receipt });
  expect(await heldThere()).toHaveLength(0);
  await here.call('students.import', file);
  expect(await heldThere()).toHaveLength(1);
  expect(await here.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
});

test('a conflict says whose it is, to those who may settle it', async () => {
  const { here, there } = await twoDesks();
  const id = await addStudent(here.call, { nameLatin: 'Sita Rai' });
  const note = await here.call('students.saveNote', { student: id, day: '2027-01-04', text: 'Came in' });
  for (const desk of [here, there]) await desk.sync();
  for (const [desk, visa] of [
    [here, 'D-2'],
    [there, 'D-4'],
  ]) {
    await desk.call('students.update', { id, changes: { visa } });
    await desk.call('students.saveNote', { ...note, text: visa });
  }
  for (const desk of [here, there]) await desk.sync();
  const labels = async (call) => (await call('sync.entries', { state: 'conflict' })).map(({ label }) => label);
  expect(await labels(there.as('advisor'))).toEqual(['Sita Rai', 'Sita Rai']);
  expect(await labels(there.as('counter'))).toEqual(['', '']);
});

test("a student whom the organisation's website adds can be listed and exported", async () => {
  const { server, here } = await twoDesks();
  await server.sql(`INSERT INTO student (id, name_latin, birth_date) VALUES ('from-site', 'Sukarno', '2004-01-30')`);
  await here.sync();
  expect(pdfText((await here.call('students.export', { student: 'from-site' })).bytes)).toMatch(
    /Sukarno.*2004\.01\.30/,
  );
});
