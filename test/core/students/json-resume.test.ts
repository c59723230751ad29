import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '#core/refusal.ts';
import { TEMPLATES } from '#core/students/application.ts';
import { readJsonResume, writeJsonResume } from '#core/students/exchange/json-resume.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';
import { root } from '#test/support/scratch.ts';
import { addStudent, everyone, json, profileOf } from '#test/support/students.ts';

const SAMPLES = globSync(join(root, 'node_modules/@jsonresume/schema/{,examples/}*.resume.json'));
const read = (value) => readJsonResume(JSON.stringify(value));
const textsIn = (value) => (typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [value]);
const squeezed = (text) => text.replaceAll(/\s/g, '');

describe.each(SAMPLES.map((path) => [basename(path), readFileSync(path)]))('%s', (_, content) => {
  const { $schema, meta, ...resume } = JSON.parse(content);

  test.each(TEMPLATES)('is drawn in the %s template with nothing dropped', async (template) => {
    const { call } = await testDesk();
    const printed = squeezed(pdfText((await call('students.render', { source: { content }, template })).bytes));
    // Dates are printed to the month, in the document's own style.
    const expected = textsIn(resume).map((text) => squeezed(text).replace(/^(\d{4})-\d\d(-\d\d)?$/, '$1'));
    expect(expected.filter((text) => !printed.includes(text))).toEqual([]);
  });

  test('comes out as it went in', () => {
    const { changgu: _added, ...written } = JSON.parse(writeJsonResume(readJsonResume(content.toString())));
    const filled = Object.entries(resume).filter(([, value]) => Object.keys(value).length > 0);
    expect(written).toEqual({ $schema, meta, ...Object.fromEntries(filled) });
  });
});

test('fields that Changgu does not know survive the desk, at every level', async () => {
  const { call } = await testDesk();
  const resume = {
    basics: { name: 'Aziz', pronouns: 'he', location: { city: 'Seoul', floor: 3 } },
    work: [{ name: 'Mart', shifts: { night: true } }],
    patents: [{ number: 7 }],
  };
  await call('students.import', json(resume));
  const [{ id }] = await everyone(call);
  expect(JSON.parse(Buffer.from((await call('students.jsonResume', { id })).bytes).toString())).toMatchObject(resume);
});

test('the visa, every name and the essays travel to another desk, once', async () => {
  const [here, there] = [await testDesk(), await testDesk()];
  const id = await addStudent(here.call);
  await here.call('students.addApplication', {
    student: id,
    from: { introduction: [{ prompt: '동기', answer: '답', draft: 'Trả lời' }] },
  });
  const { bytes } = await here.call('students.jsonResume', { id });
  await there.call('students.import', { content: bytes });
  await there.call('students.import', { content: bytes });
  const [arrived] = await everyone(there.call);
  expect({ ...arrived, id }).toEqual(await profileOf(here.call, id));
  expect((await there.call('students.get', { id: arrived.id })).applications).toMatchObject([
    { introduction: [{ draft: 'Trả lời' }] },
  ]);
});

test('dates, numbers and keys are read as people write them', () => {
  const { profile } = read({
    Basics: { Name: '김민준' },
    education: [{ institution: 'A', score: 3.8, startDate: '2020.3', endDate: 'Present', url: null }],
  });
  expect(profile.nameHangul).toBe('김민준');
  expect(profile.education).toEqual([{ institution: 'A', score: '3.8', startDate: '2020-03' }]);
});

test.each([
  ['{"basics": ', 'students.notJson'],
  ['{"work": []}', 'students.notResume'],
  ['{"basics": {"name": "A"}, "work": {}}', 'students.badResumeField'],
  ['{"basics": {"name": "A"}, "work": [{"startDate": "03/04/2020"}]}', 'students.badResumeDate'],
  [`{"a": ${'['.repeat(2000)}${']'.repeat(2000)}}`, 'students.tooDeep'],
])('a bad file is refused with its cause (%#)', (text, code) => {
  expect(() => readJsonResume(text)).toThrow(code);
});

test('any JSON is either read, and can be written again, or refused', async () => {
  const keys = fc.constantFrom(
    'basics',
    'name',
    'location',
    'work',
    'startDate',
    'highlights',
    'changgu',
    'applications',
    'profiles',
    '__proto__',
  );
  const anything = fc.object({ key: keys, maxDepth: 3 });
  await fc.assert(
    fc.property(anything, anything, (top, basics) => {
      try {
        expect(
          readJsonResume(writeJsonResume(read({ ...top, basics: { ...basics, name: 'A' } }))).profile.nameLatin,
        ).toBe('A');
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { numRuns: 500 },
  );
});

test('`resume` needs no desk, and `students` imports, lists and exports', async () => {
  const [desk, files] = [join(testFolder(), 'desk'), testFolder()];
  const [source, out] = [join(files, 'in.json'), join(files, 'out.pdf')];
  writeFileSync(source, `\uFEFF${JSON.stringify({ basics: { name: '李/明' } })}`);
  expect(await changgu(desk, ['resume', source, '--out', out, '--template', 'modern'])).toMatchObject({ code: 0 });
  expect(pdfText(readFileSync(out))).toContain('李/明');
  expect(blankWords(readFileSync(out))).toEqual([]);

  await changgu(desk, ['init', '--owner', 'owner']);
  await changgu(desk, ['students', 'import', source]);
  expect((await changgu(desk, ['students', 'list', '--json'])).json).toMatchObject([{ name: '李/明' }]);
  await changgu(desk, ['students', 'export', files]);
  expect(pdfText(readFileSync(join(files, '李_明 이력서.pdf')))).toContain('李/明');
});
