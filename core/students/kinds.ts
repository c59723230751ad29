import { z } from 'zod';
import { consent } from '../accounts/consent.ts';
import { day } from '../calendar.ts';
import { kind, type RowOf } from '../store/kind.ts';
import { applicationSchema } from './application.ts';
import { ESSAYS } from './essays.ts';
import { formFieldsSchema } from './forms/fields.ts';
import { pdfCache } from './pdf-cache.ts';
import { MAX_LINE, nameOf, profileSchema } from './profile.ts';
import { MAX_TEXT } from './sections.ts';

const belongsTo = { kind: 'student', field: 'student' };

export const studentSchema = profileSchema.extend({ consent: consent.optional() });

export const student = kind({
  name: 'student',
  area: 'advising',
  schema: studentSchema,
  personal: profileSchema.keyof().options.filter((field) => field !== 'photo'),
  person: { nameOf, retention: { days: 730, automatic: false } },
  derived: [pdfCache],
  server: { unordered: true },
  attachments: ({ photo }) => (photo ? [photo] : []),
});

export const application = kind({
  name: 'student_application',
  area: 'advising',
  schema: applicationSchema.extend({ student: z.string(), createdAt: z.int() }),
  belongsTo,
  personal: ['recipient', 'position', ...ESSAYS],
  columns: ['student', 'createdAt', 'status'],
  indexes: ['(student, created_at)'],
});

export const note = kind({
  name: 'student_note',
  area: 'advising',
  schema: z.object({ student: z.string(), day, author: z.string().max(MAX_LINE), text: z.string().max(MAX_TEXT) }),
  belongsTo,
  personal: ['author', 'text'],
  columns: ['student', 'day'],
  indexes: ['(student, day)'],
});

/** A file exactly as it left the desk. */
export const keptExport = kind({
  name: 'student_export',
  area: 'advising',
  schema: z.object({ student: z.string(), at: z.int(), name: z.string(), author: z.string(), file: z.string() }),
  belongsTo,
  personal: ['name', 'author'],
  merge: 'append',
  columns: ['student', 'at', 'file'],
  indexes: ['(student, at)'],
  attachments: ({ file }) => [file],
});

/** An office's own PDF, and where each value goes on it. */
export const officialForm = kind({
  name: 'official_form',
  area: 'advising',
  schema: z.object({ name: z.string().max(MAX_LINE), file: z.string(), fields: formFieldsSchema }),
  attachments: ({ file }) => [file],
});

export type Student = RowOf<typeof student>;
export type StudentApplication = RowOf<typeof application>;
export type Note = RowOf<typeof note>;
export type OfficialForm = RowOf<typeof officialForm>;
