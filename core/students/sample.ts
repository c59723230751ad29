import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { addDays } from '../calendar.ts';
import { KOREAN } from '../language/language.ts';
import type { Context } from '../operation.ts';
import { text } from '../pdf/blocks.ts';
import type { PdfDocument } from '../pdf/document.ts';
import { layOut } from '../pdf/layout.ts';
import { renderPdf } from '../pdf/render.ts';
import { resourcePath } from '../resources.ts';
import type { applicationSchema } from './application.ts';
import type { FieldSource } from './forms/fields.ts';
import { application, note, officialForm, student } from './kinds.ts';
import type { profileSchema } from './profile.ts';
import { formTitle, labelledGrid } from './templates/form.ts';

/** Dates are counted from today, so that the sample always has something about to expire. */
interface SampleStudent {
  profile: z.input<typeof profileSchema>;
  visaDaysLeft: number;
  topikDaysLeft: number | null;
  applications: z.input<typeof applicationSchema>[];
  notes: { daysAgo: number; text: string }[];
}

const FORM_NAME = '시간제취업 확인서 (예시)';
const FORM_ROWS: [label: string, source: FieldSource][] = [
  ['성명', 'name'],
  ['외국인등록번호', 'registrationNumber'],
  ['학과', 'major'],
  ['전화번호', 'phone'],
  ['근무처', 'asked'],
  ['근무 시간', 'asked'],
  ['작성일', 'today'],
];

/** Stands in for an office's own PDF, with a field in each of its empty cells. */
async function sampleForm() {
  const document: PdfDocument = {
    title: FORM_NAME,
    lang: KOREAN,
    pageNumbers: false,
    content: [
      formTitle(FORM_NAME),
      labelledGrid(FORM_ROWS.map(([label]) => [[label, '']])),
      text('연습용 예시입니다. 제출할 때는 기관의 서식을 불러와 사용하세요.', { align: 'center', before: 16 }),
    ],
  };
  const cells = layOut(document)[0]!.flatMap((mark) => (mark.type === 'rect' && !mark.fill ? mark : []));
  const fields = FORM_ROWS.map(([label, source], index) => {
    const { x, y, height } = cells[index]!;
    return {
      id: String(index),
      source,
      text: source === 'asked' ? label : '',
      page: 0,
      x: x + 6,
      y: y + 2,
      width: 260,
      height: height - 4,
    };
  });
  return { bytes: await renderPdf(document), fields };
}

export async function addSampleStudents({ write, today, now }: Context): Promise<void> {
  const samples: SampleStudent[] = JSON.parse(readFileSync(resourcePath('samples', 'students.json'), 'utf8'));
  const form = await sampleForm();
  await write((tx) => {
    for (const { profile, visaDaysLeft, topikDaysLeft, applications, notes } of samples) {
      const topikExpiry = topikDaysLeft === null ? '' : addDays(today, topikDaysLeft);
      const { id, advisor } = tx.put(student, { ...profile, visaExpiry: addDays(today, visaDaysLeft), topikExpiry });
      for (const each of applications) tx.put(application, { ...each, student: id, signedOn: today, createdAt: now });
      for (const { daysAgo, ...rest } of notes)
        tx.put(note, { ...rest, student: id, day: addDays(today, -daysAgo), author: advisor });
    }
    tx.put(officialForm, { name: FORM_NAME, file: tx.attach(officialForm, form.bytes), fields: form.fields });
  });
}
