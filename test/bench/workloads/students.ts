// An advising office: 2,000 students with full histories at the usual size, most with an application and notes.
import { randomInt, randomUUID } from 'node:crypto';
import { PDFDocument } from 'pdf-lib';
import { addDays, dayInSeoul } from '#core/calendar.ts';
import { applicationIn, STATUSES, TEMPLATES } from '#core/students/application.ts';
import { newQuestion } from '#core/students/essays.ts';
import { application, note, student } from '#core/students/kinds.ts';
import { changedProfile, unseenWord } from '../pdf/resume.ts';

const today = dayInSeoul(Date.now());
const pick = (list) => list[randomInt(list.length)];
const SOUNDS = 'ngu yen tran le pham hoa mai an vu zha wei li chen az iz bek ov ram shre stha ko va bat'.split(' ');

export const someName = () => [2, 1, 2].map((length) => Array.from({ length }, () => pick(SOUNDS)).join('')).join(' ');

export async function seed(desk, factor) {
  const count = Math.round(2000 * factor);
  const histories = Array.from({ length: 200 }, () => changedProfile());
  await desk.store.write((tx) => {
    for (let number = 0; number < count; number++) {
      const id = randomUUID();
      const history = pick(histories);
      tx.adopt(student, id, {
        ...history,
        nameHangul: unseenWord(),
        nameLatin: someName().toUpperCase(),
        nameNative: '',
        studentNumber: `S${number}`,
        phone: `010-${randomInt(1000, 9999)}-${randomInt(1000, 9999)}`,
        email: `s${number}@example.com`,
        visa: pick(['D-2', 'D-4', 'D-10']),
        visaExpiry: addDays(today, randomInt(-400, 700)),
        group: `Class ${Math.floor(number / 25)}`,
      });
      if (number % 4 === 3) continue;
      const introduction = [1, 2, 3, 4].map((each) => ({ ...newQuestion(`${each}`), answer: pick(histories).summary }));
      const chosen = { ...applicationIn(pick(TEMPLATES)), status: pick(STATUSES), introduction };
      tx.adopt(application, randomUUID(), { ...chosen, student: id, createdAt: number });
      tx.adopt(note, randomUUID(), { student: id, day: today, author: '', text: history.summary });
    }
  });
}

export async function trials({ call, store }) {
  const applications = store.find(application, 'LIMIT 100');
  const applicationOf = (round) => applications[round % applications.length];
  const byId = (round) => ({ id: applicationOf(round).student });
  const ofStudent = (round) => ({ student: applicationOf(round).student });
  const blank = await PDFDocument.create();
  blank.addPage();
  const fields = [{ id: 'name', source: 'name', page: 0, x: 100, y: 100, width: 200, height: 20 }];
  const { id: form } = await call('students.addForm', { name: 'form.pdf', bytes: await blank.save(), fields });
  const classList = (round) => ({
    content: ['Name,Student number', ...Array.from({ length: 25 }, (_, row) => `${someName()},R${round}-${row}`)].join(
      '\n',
    ),
  });
  return [
    { name: 'students.list', input: () => ({ limit: 200 }) },
    { name: 'students.list', label: 'expiring', input: () => ({ expiring: true, limit: 200 }) },
    {
      name: 'students.list',
      label: 'one class',
      input: (round) => ({ facets: { group: `Class ${round % 8}` }, limit: 200 }),
    },
    { name: 'students.list', label: 'search', input: () => ({ query: someName().slice(0, 6), limit: 200 }) },
    { name: 'students.ids', bulk: true, input: () => ({}) },
    { name: 'students.get', input: byId },
    { name: 'students.notes', input: byId },
    { name: 'students.history', input: byId },
    { name: 'students.forms', input: () => undefined },
    { name: 'students.jsonResume', input: byId },
    { name: 'students.intake', input: (round) => ({ ...ofStudent(round), language: 'vi' }) },
    { name: 'students.preview', input: ofStudent },
    { name: 'students.export', input: ofStudent },
    { name: 'students.fillForm', input: (round) => ({ ...ofStudent(round), form }) },
    { name: 'students.add', input: () => ({ name: someName() }) },
    { name: 'students.update', input: (round) => ({ ...byId(round), changes: { headline: unseenWord() } }) },
    {
      name: 'students.updateApplication',
      input: (round) => ({ id: applicationOf(round).id, changes: { recipient: unseenWord() } }),
    },
    { name: 'students.saveNote', input: (round) => ({ ...ofStudent(round), day: today, text: unseenWord() }) },
    // Each row is compared with everyone on the desk.
    { name: 'students.previewImport', bulk: true, input: classList },
    { name: 'students.import', bulk: true, input: classList },
  ];
}

export const commands = [
  ['students', 'list'],
  ['students', 'list', 'nguyen'],
];
