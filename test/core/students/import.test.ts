import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readWorkbook } from '#core/sheets/read.ts';
import { writeWorkbook } from '#core/sheets/write.ts';
import { testDesk } from '#test/support/core.ts';
import { addStudent, everyone, fullProfile, json, profileOf, sheet } from '#test/support/students.ts';

const CLASS = [
  '성명,영문명,생년월일,국적,비자,비자 만료일,학교,TOPIK,연락처,외국인등록번호',
  '응우옌 티 마이,NGUYEN THI MAI,2003-05-14,베트남,D-2,2027-02-28,예시대학교,5급,010-0000-0001,030514-8123456',
  '张伟,ZHANG WEI,2001-11-02,중국,D-10,2027-09-30,예시대학교,없음,010-0000-0002,',
  'Sukarno,,2004-01-30,인도네시아,D-4,2027-06-15,예시대학교,,,',
];

async function imported(source) {
  const { call } = await testDesk();
  await call('students.import', source);
  return everyone(call);
}

test('a name and birth date that are guessed right do not give the id that rests on the disk', async () => {
  const idIn = async (...rows) =>
    (await imported(sheet('Name,Birth date', ...rows))).find((each) => each.nameLatin === 'Aziz').id;
  const [aziz, lan] = ['Aziz,2002-07-21', 'Lan,2003-01-15'];
  expect(await idIn(aziz, lan)).not.toBe(await idIn(aziz));
  expect(await idIn(aziz, lan)).toBe(await idIn(lan, aziz));
});

describe('undoing an import', () => {
  test.each([
    ['a class list', sheet('Name,Birth date,Visa', 'Aziz,2002-07-21,D-10', 'Lan,2003-01-15,D-4')],
    ['a JSON Resume', json({ basics: { name: 'Lan' }, changgu: { applications: [{ recipient: '예시상사' }] } })],
  ])('of %s leaves the students as they were', async (_, file) => {
    const { call, store } = await testDesk();
    await addStudent(call, { nameLatin: 'Aziz', birthDate: '2002-07-21', visa: 'D-2' });
    const before = await everyone(call);
    const { receipt } = await call('students.import', file);
    expect(await everyone(call)).not.toEqual(before);
    expect(await call('students.undoImport', { receipt })).toEqual({ kept: 0 });
    expect(await everyone(call)).toEqual(before);
    expect(store.value('SELECT count(*) FROM student_application')).toBe(0);
  });

  test('keeps what was typed since', async () => {
    const { call } = await testDesk();
    await addStudent(call, { nameLatin: 'Aziz', birthDate: '2002-07-21', visa: 'D-2' });
    const file = sheet('Name,Birth date,Visa,Nationality', 'Aziz,2002-07-21,D-10,UZ', 'Lan,,,', 'Mai,,,', 'Wei,,,');
    const { receipt } = await call('students.import', file);
    const [aziz, lan, mai] = await everyone(call);
    await call('students.update', { id: aziz.id, changes: { visa: 'E-7' } });
    await call('students.update', { id: lan.id, changes: { phone: '010-0000-0001' } });
    await call('students.saveNote', { student: mai.id, day: '2027-01-04', text: 'Came in' });
    expect(await call('students.undoImport', { receipt })).toEqual({ kept: 3 });
    expect(await everyone(call)).toMatchObject([
      { visa: 'E-7', nationality: '' },
      { phone: '010-0000-0001' },
      { nameLatin: 'Mai' },
    ]);
  });
});

describe('a class list', () => {
  test('puts each name in the field of its script, and keeps no column that it does not know', async () => {
    const students = await imported(sheet(...CLASS));
    expect(students).toHaveLength(3);
    expect(students).toContainEqual(
      expect.objectContaining({ nameHangul: '응우옌 티 마이', topikLevel: '5', visaExpiry: '2027-02-28' }),
    );
    expect(students).toContainEqual(
      expect.objectContaining({ nameHangul: '', nameNative: '张伟', nameLatin: 'ZHANG WEI', topikLevel: '' }),
    );
    expect(students).toContainEqual(expect.objectContaining({ nameLatin: 'Sukarno' }));
    expect(JSON.stringify(students)).not.toContain('8123456');
  });

  test('gives the same students, with the same ids, however it was saved', async () => {
    const clean = await imported(sheet(...CLASS));
    const untidy = ['2027학년도 유학생 명단', '', ...CLASS, ',,,', '합계,,,,,,,13,,']
      .join('\r\n')
      .replaceAll(',', ';')
      .replace('2003-05-14', '2003. 5. 14.')
      .replace('D-2', 'd2')
      .replace('010-0000-0001', '1000000001')
      .replace('TOPIK', 'topik');
    expect(await imported({ content: iconv.encode(untidy, 'utf-16le', { addBOM: true }) })).toEqual(clean);
    expect(
      await imported({ content: await writeWorkbook([{ name: '1반', rows: CLASS.map((line) => line.split(',')) }]) }),
    ).toEqual(clean);
  });

  test('asks about a date that reads two ways, and imports nothing until it is answered', async () => {
    const { call } = await testDesk();
    const source = sheet('Name,Date of birth', 'Aziz,2002-07-21', 'Anna,03/04/2003');
    await expect(call('students.import', source)).rejects.toMatchObject({
      code: 'sheets.ambiguousDate',
      params: { cell: 'B3' },
    });
    expect(await everyone(call)).toEqual([]);
    await call('students.import', { ...source, dayOrder: 'dmy' });
    expect((await everyone(call)).map((each) => each.birthDate)).toEqual(['2003-04-03', '2002-07-21']);
  });

  test('with headings of its own is mapped by hand', async () => {
    const { call } = await testDesk();
    const source = sheet('Who,Paper', 'Aziz,D-2');
    expect(await call('students.previewImport', source)).toMatchObject({
      problems: [{ code: 'students.noNameColumn' }],
      columns: { headings: ['Who', 'Paper'] },
    });
    await call('students.import', { ...source, mapping: { name: 0, visa: 1 } });
    expect(await everyone(call)).toMatchObject([{ nameLatin: 'Aziz', visa: 'D-2' }]);
  });

  test('joins a family name to a given name, and turns a degree into education', async () => {
    const students = await imported(
      sheet('Surname,First name,School,Degree,GPA', '김,민준,,,', 'GULOMOV,AZIZ,Sample,BSc,3.9'),
    );
    expect(students).toMatchObject([
      { nameHangul: '김민준' },
      { nameLatin: 'GULOMOV AZIZ', education: [{ institution: 'Sample', studyType: 'BSc', score: '3.9' }] },
    ]);
  });

  test('names the cell that holds a registration number, without repeating it', async () => {
    const { call } = await testDesk();
    const { problems } = await call('students.previewImport', sheet('이름,생년월일', '마이,030514-8123456'));
    expect(problems).toMatchObject([{ code: 'students.registrationNumberInCell', params: { cell: 'B2', value: '' } }]);
  });
});

describe('duplicates', () => {
  test('importing again changes only what changed, and a blank cell clears nothing', async () => {
    const { call } = await testDesk();
    await call('students.import', sheet(...CLASS));
    expect(await call('students.import', sheet(...CLASS))).toMatchObject({ added: 0, updated: 0, unchanged: 3 });
    const { rows } = await call(
      'students.previewImport',
      sheet('Name,Birth date,Visa,Phone', 'Wei Zhang,2001-11-02,E-7,'),
    );
    expect(rows).toMatchObject([{ outcome: 'updated', doubts: [] }]);
    expect(rows[0].differences.map(({ field, after }) => [field, after])).toEqual([
      ['nameLatin', 'Wei Zhang'],
      ['visa', 'E-7'],
    ]);
  });

  test('namesakes, and students who share an agency’s address, stay apart', async () => {
    const source = sheet(
      'Name,Birth date,Email',
      'Nguyen Van An,2003-01-15,',
      'Nguyen Van An,2004-06-20,',
      'Aziz,,agency@example.com',
      'Bobur,,agency@example.com',
    );
    expect(await imported(source)).toHaveLength(4);
  });

  test('a match by name alone is shown as a doubt, and the advisor can say it is someone else', async () => {
    const { call } = await testDesk();
    await call('students.add', { name: 'Nguyễn Văn An' });
    const source = sheet('Name,Visa', 'NGUYEN VAN AN,D-4');
    expect((await call('students.previewImport', source)).rows).toMatchObject([{ outcome: 'updated', doubts: [0] }]);
    expect(await call('students.import', { ...source, separate: [0] })).toMatchObject({ added: 1, updated: 0 });
  });

  test('someone who was erased can enrol again', async () => {
    const { call } = await testDesk();
    await call('students.import', sheet('Name', 'Aziz'));
    const [{ id }] = await everyone(call);
    await call('accounts.erase', { kind: 'student', id });
    await call('students.import', sheet('Name', 'Aziz'));
    expect(await everyone(call)).toMatchObject([{ nameLatin: 'Aziz', id: expect.not.stringMatching(id) }]);
  });
});

describe('the intake workbook', () => {
  async function filledIn(bytes, fill) {
    const { sheets } = await readWorkbook({ content: bytes });
    const answer = (key, value) => (sheets[0].rows.find((row) => row[3] === key)[1] = value);
    fill(answer, sheets);
    return { content: await writeWorkbook(sheets) };
  }

  test('comes back untouched with no change, in every language', async () => {
    const { call, host } = await testDesk();
    const student = await addStudent(call);
    for (const { code } of host.languages.list()) {
      const { bytes } = await call('students.intake', { student, language: code });
      expect(await call('students.previewImport', { content: bytes }), code).toMatchObject({
        problems: [],
        counts: { unchanged: 1, added: 0 },
      });
    }
  });

  test('shows what the student changed, and updates that student even under a new name', async () => {
    const { call } = await testDesk();
    const student = await addStudent(call);
    const { bytes } = await call('students.intake', { student, language: 'vi' });
    const source = await filledIn(bytes, (answer, sheets) => {
      expect(sheets[2].name).toBe('Kinh nghiệm làm việc');
      answer('nameHangul', '마이');
      answer('phone', '');
      sheets[2].rows.push(['예시카페', '바리스타', '', '', '3/2021', 'nay', '', '- 음료 제조\n- 마감']);
    });
    const { rows } = await call('students.previewImport', source);
    expect(rows[0].differences.map(({ field }) => field)).toEqual(['nameHangul', 'phone', 'work']);
    await call('students.import', source);
    const after = await profileOf(call, student);
    expect(after).toMatchObject({ nameHangul: '마이', phone: '', education: fullProfile().education });
    expect(after.work.at(-1)).toEqual({
      name: '예시카페',
      position: '바리스타',
      startDate: '2021-03',
      highlights: ['음료 제조', '마감'],
    });
  });

  test('that was blank finds its student, and clears nothing', async () => {
    const { call } = await testDesk();
    const student = await addStudent(call);
    const { bytes } = await call('students.intake', { language: 'ne' });
    await call(
      'students.import',
      await filledIn(bytes, (answer) => {
        answer('nameLatin', 'NGUYEN THI MAI');
        answer('birthDate', '14/05/2003');
        answer('visa', 'd10');
      }),
    );
    expect(await everyone(call)).toMatchObject([{ id: student, visa: 'D-10', work: fullProfile().work }]);
    await expect(call('students.import', { content: bytes })).rejects.toMatchObject({ code: 'students.noName' });
  });
});
