import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { A4, mm } from '#core/pdf/document.ts';
import { TEMPLATES } from '#core/students/application.ts';
import { countText } from '#core/students/essays.ts';
import { cachedPdf, cachePdfs } from '#core/students/pdf-cache.ts';
import { testDesk, testFolder } from '#test/support/core.ts';
import { blankWords, pdfPages, pdfText, pdfWords } from '#test/support/pdf.ts';
import { addStudent, fullProfile, sheet } from '#test/support/students.ts';

const now = '2027-01-10T09:00+09:00';

async function withStudent(changes = {}, from = {}) {
  const desk = await testDesk({ now });
  const student = await addStudent(desk.call, { ...fullProfile(), ...changes });
  await desk.call('students.addApplication', { student, from });
  const exported = async (options = {}) => (await desk.call('students.export', { student, ...options })).bytes;
  return { ...desk, student, exported };
}

const jpeg = (pdf, width, height) =>
  execFileSync('pdftoppm', ['-jpeg', '-l', '1', '-scale-to-x', `${width}`, '-scale-to-y', `${height}`, '-'], {
    input: pdf,
  });

describe('templates', () => {
  test.each(TEMPLATES)('%s keeps a very long profile whole and inside the margins', async (template) => {
    const work = Array.from({ length: 25 }, (_, index) => ({
      name: `회사${index}호`,
      startDate: `${2000 + index}`,
      endDate: `${2001 + index}`,
      url: `https://example.com/${'x'.repeat(150)}`,
    }));
    const summary = '아주 긴 소개입니다. '.repeat(700);
    const { exported } = await withStudent({ work, summary, nameLatin: 'W'.repeat(120) });
    const pdf = await exported({ template });
    const printed = pdfText(pdf);
    expect(printed.match(/회사\d+호/g)).toEqual(work.map(({ name }) => name).toReversed());
    expect(printed.match(/소개입니다/g)).toHaveLength(700);
    expect(
      pdfWords(pdf).filter((word) => word.right > A4.width - mm(18) + 1 || word.bottom > A4.height - mm(7)),
    ).toEqual([]);
  });

  test('the blind résumé has no photo and no birth date', async () => {
    const { call, student, exported } = await withStudent();
    await call('students.setPhoto', { id: student, photo: jpeg(await exported(), 300, 400) });
    const [standard, blind] = [await exported(), await exported({ template: 'blind' })];
    expect([pdfText(standard).includes('2003.05.14'), Buffer.from(standard).includes('/DCTDecode')]).toEqual([
      true,
      true,
    ]);
    expect([pdfText(blind).includes('2003'), Buffer.from(blind).includes('/DCTDecode')]).toEqual([false, false]);
    expect(blankWords(blind)).toEqual([]);
  });

  test('a photo that is not 3×4, or that carries metadata, is not stored', async () => {
    const { call, student, exported } = await withStudent();
    const upright = jpeg(await exported(), 300, 400);
    const tagged = Buffer.concat([
      upright.subarray(0, 2),
      Buffer.from('\xff\xe1\0\bExif\0\0', 'latin1'),
      upright.subarray(2),
    ]);
    for (const photo of [jpeg(await exported(), 400, 400), tagged]) {
      await expect(call('students.setPhoto', { id: student, photo })).rejects.toMatchObject({
        code: 'students.badPhoto',
      });
    }
  });

  test('each application orders and hides sections for itself', async () => {
    const { call, student, exported } = await withStudent(
      {},
      { template: 'english', language: 'en', order: ['work', 'education'], hidden: ['awards'] },
    );
    expect(pdfText(await exported())).toMatch(/Work experience.*Education.*Summary/);
    expect(pdfText(await exported())).not.toContain('우수상');
    const other = await call('students.addApplication', { student });
    expect(pdfText(await exported({ application: other.id }))).toMatch(/학력.*경력.*우수상/);
  });

  test('résumé and essay make one file, and the own-language draft is never printed', async () => {
    const { exported } = await withStudent(
      {},
      { template: 'modern', studyPlan: [{ prompt: '지원 동기', answer: '배우고 싶습니다.', draft: 'Tôi muốn học' }] },
    );
    const pages = pdfPages(await exported());
    expect(pages.at(-1)).toMatch(
      new RegExp(`^학업계획서.*1. 지원 동기 배우고 싶습니다.*${pages.length} / ${pages.length}$`),
    );
    expect(pages.join()).not.toContain('Tôi');
    expect(pdfPages(await exported({ part: 'studyPlan' }))).toHaveLength(1);
  });
});

test('an essay is counted by every rule, whether or not it was typed on a Mac', () => {
  const counts = { withSpaces: 8, withoutSpaces: 6, bytes2: 11, bytes3: 14 };
  expect(countText('한국어 A1.\n')).toEqual(counts);
  expect(countText('한국어 A1.\r\n'.normalize('NFD'))).toEqual(counts);
});

describe('the check before export', () => {
  test('finds nothing in a complete profile', async () => {
    const { call, student } = await withStudent({ topikDate: '2025-01-11' });
    expect((await call('students.preview', { student })).findings).toEqual([]);
  });

  test('points to the field of each problem', async () => {
    const work = [
      { name: '예시 😀', startDate: '2025-06', endDate: '2025-03' },
      { name: '예시', startDate: '2025-06', endDate: '2025' },
    ];
    const { call, student } = await withStudent(
      { phone: '', topikDate: '2025-01-10', work },
      { introduction: [{ answer: '가나다', limit: 5, rule: 'bytes2' }] },
    );
    expect(await call('students.preview', { student })).toEqual({
      bytes: null,
      findings: [
        { problem: 'noGlyph', characters: '😀', place: { in: 'history', section: 'work', index: 0, key: 'name' } },
        { problem: 'missing', place: { in: 'details', key: 'phone' } },
        { problem: 'expired', day: '2027-01-09', place: { in: 'details', key: 'topikDate' } },
        { problem: 'reversedDates', place: { in: 'history', section: 'work', index: 0, key: 'endDate' } },
        { problem: 'overLimit', excess: 1, place: { in: 'essay', essay: 'introduction', index: 0, key: 'answer' } },
      ],
    });
  });
});

describe('exports', () => {
  test('unchanged content is served from the cache, and changed content is not', async () => {
    const { call, store, student, exported } = await withStudent();
    await exported();
    const key = store.value('SELECT key FROM pdf_cache');
    await store.write(() => store.sql('UPDATE pdf_cache SET sealed = ?').run(store.codec.seal(key, 'from the cache')));
    await call('students.update', { id: student, changes: { advisor: 'not printed' } });
    expect(Buffer.from(await exported()).toString()).toBe('from the cache');
    await call('students.update', { id: student, changes: { phone: '010-0000-9999' } });
    expect(pdfText(await exported())).toContain('010-0000-9999');
  });

  test('the cache drops what was used longest ago, to stay within its bound', async () => {
    const { store, clock } = await testDesk({ now });
    for (const key of ['a', 'b', 'a', 'c']) {
      clock.now++;
      await store.write((tx) => cachePdfs(tx, [{ student: 's', key, bytes: new Uint8Array(100) }], 250));
    }
    expect(['a', 'b', 'c'].filter((key) => cachedPdf(store, { student: 's', key }))).toEqual(['a', 'c']);
  });

  test('the history reopens a file as it was, with the profile changed and the cache gone', async () => {
    const { call, store, student, exported } = await withStudent();
    const first = await exported();
    await exported();
    await call('students.update', { id: student, changes: { nameHangul: '다른 이름' } });
    await store.write(() => store.sql('DELETE FROM pdf_cache').run());
    const history = await call('students.history', { id: student });
    expect(history).toMatchObject([{ name: '응우옌 티 마이 이력서.pdf' }]);
    expect((await call('students.reopen', { id: history[0].id })).bytes.equals(first)).toBe(true);
  });

  test('erasing a student empties their cache and history', async () => {
    const { call, store, student, exported } = await withStudent();
    await exported();
    await call('accounts.erase', { kind: 'student', id: student });
    expect(
      ['pdf_cache', 'student_export', 'student_application', 'attachment'].map((table) =>
        store.value(`SELECT count(*) FROM ${table}`),
      ),
    ).toEqual([0, 0, 0, 0]);
  });

  test('a class goes to a folder: namesakes get numbers, nothing is replaced, and one failure stops nobody', async () => {
    const { call } = await testDesk();
    await call('students.import', sheet('성명,생년월일', 'An,2003-01-15', 'AN,2004-06-20', 'Bad 😀,', 'CON,'));
    const folder = testFolder();
    writeFileSync(join(folder, 'CON 이력서.pdf'), 'mine');
    const result = await call('students.exportClass', { students: await call('students.ids', {}), folder });
    expect(result).toMatchObject({ saved: 3, failed: [{ name: 'Bad 😀', failure: { code: 'pdf.noGlyph' } }] });
    expect(
      readdirSync(folder)
        .map((name) => name.toLowerCase())
        .sort(),
    ).toEqual(['an 이력서 (2).pdf', 'an 이력서.pdf', 'con 이력서 (2).pdf', 'con 이력서.pdf']);
    expect(readFileSync(join(folder, 'CON 이력서.pdf'), 'utf8')).toBe('mine');
  });

  test('a class export that was stopped finishes later with no file or history entry twice', async () => {
    const { call, store } = await testDesk({ now });
    await call('students.import', sheet('Name', ...Array.from({ length: 45 }, (_, index) => `Student${index}`)));
    const job = { students: await call('students.ids', {}), folder: testFolder() };
    const stop = new AbortController();
    const options = { signal: stop.signal, progress: (done) => done === 25 && stop.abort() };
    await expect(call('students.exportClass', job, options)).rejects.toMatchObject({ code: 'common.cancelled' });
    expect(readdirSync(job.folder)).toHaveLength(20);
    await call('students.exportClass', job);
    expect([readdirSync(job.folder).length, store.value('SELECT count(*) FROM student_export')]).toEqual([45, 45]);
  });
});

describe('the list', () => {
  test('reminds of visas and TOPIK scores, the most urgent first', async () => {
    const { call } = await testDesk({ now });
    await call(
      'students.import',
      sheet(
        'Name,Visa expires,TOPIK result date',
        'Far,2027-12-01,',
        'Score,,2025-03-01',
        'Visa,2027-01-20,',
        'Gone,2025-01-01,',
      ),
    );
    expect((await call('students.list', { expiring: true })).rows).toMatchObject([
      { name: 'Visa', reminders: [{ subject: 'visa', daysLeft: 10 }] },
      { name: 'Score', reminders: [{ subject: 'topik', day: '2027-02-28' }] },
    ]);
  });

  test('finds a student by any script, and filters by the status of their documents', async () => {
    const { call } = await withStudent({}, { status: 'ready' });
    await call('students.add', { name: 'Sukarno' });
    const names = async (filter) => (await call('students.list', filter)).rows.map(({ name }) => name);
    for (const query of ['nguyen', '마이', '국제통상']) expect(await names({ query })).toEqual(['응우옌 티 마이']);
    expect(await names({ status: 'none' })).toEqual(['Sukarno']);
  });

  test('is for advisors only', async () => {
    const desk = await testDesk();
    await expect(desk.as('counter')('students.list')).rejects.toMatchObject({ code: 'common.notAllowed' });
  });
});
