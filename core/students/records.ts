// Reading and changing one student: profile, photo, applications and notes.
import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { day } from '../calendar.ts';
import { byId, type Context, operation } from '../operation.ts';
import { imageSize } from '../pdf/image-size.ts';
import { Refusal } from '../refusal.ts';
import { applicationIn, applicationSchema, DOCUMENT_LANGUAGES } from './application.ts';
import { ESSAYS, newQuestion } from './essays.ts';
import { fileOf } from './files.ts';
import { application, keptExport, note, student, studentSchema } from './kinds.ts';
import { MAX_LINE, nameFieldFor, nameOf } from './profile.ts';
import { remindersFor } from './reminders.ts';
import { MAX_TEXT } from './sections.ts';
import { wordsOf } from './words.ts';

const LARGEST_PHOTO = 2 * 2 ** 20;

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** Only the fields that were edited, so that another desk's change to the rest survives. `tx.patch` checks their values. */
function changesTo<Shape extends z.ZodRawShape>(schema: z.ZodObject<Shape>) {
  return z.partialRecord(schema.keyof(), z.unknown()) as unknown as z.ZodType<
    Partial<z.output<typeof schema>>,
    Partial<z.output<typeof schema>>
  >;
}

export function applicationsOf({ store }: Pick<Context, 'store'>, id: string) {
  return store.find(application, 'WHERE student = ? ORDER BY created_at DESC', id);
}

/** The window crops a photo and draws it anew. Whatever else is passed must already be like that. */
function checkPhoto(photo: Uint8Array): void {
  const { format, width, height } = imageSize(photo);
  const hasMetadata = /Exif\0|ns\.adobe\.com\/xap|Photoshop 3\.0/.test(Buffer.from(photo).toString('latin1'));
  if (format !== 'jpeg' || hasMetadata || photo.length > LARGEST_PHOTO || Math.abs(width * 4 - height * 3) > 4) {
    throw new Refusal('students.badPhoto');
  }
}

export const recordOperations = {
  get: operation({
    input: byId,
    permission: 'advise',
    async run({ id }, context) {
      const found = context.store.require(student, id);
      await recordAccess(context, 'view', student, id);
      return {
        student: found,
        applications: applicationsOf(context, id),
        reminders: remindersFor(found, context.today),
      };
    },
  }),

  add: operation({
    input: z.object({ name: z.string().trim().min(1).max(MAX_LINE) }),
    permission: 'advise',
    run: ({ name }, { write, person }) =>
      write((tx) => tx.put(student, { [nameFieldFor(name)]: name.normalize(), advisor: person.name })),
  }),

  update: operation({
    input: byId.extend({ changes: changesTo(studentSchema.omit({ photo: true, unknown: true })) }),
    permission: 'advise',
    run: ({ id, changes }, { write }) =>
      write((tx) => {
        if (!nameOf(tx.patch(student, id, changes))) throw new Refusal('students.noName');
      }),
  }),

  photo: operation({
    input: z.object({ hash: z.string() }),
    permission: 'advise',
    run: ({ hash }, context) => fileOf(context, student, hash),
  }),

  setPhoto: operation({
    input: byId.extend({ photo: bytes.nullable() }),
    permission: 'advise',
    async run({ id, photo }, { write }) {
      if (photo) checkPhoto(photo);
      await write((tx) => tx.patch(student, id, { photo: photo ? tx.attach(student, photo) : '' }));
    },
  }),

  /** `from` is another application to start from, or a removed one to bring back. */
  addApplication: operation({
    input: z.object({ student: z.string(), from: applicationSchema.optional() }),
    permission: 'advise',
    run: ({ student: id, from = applicationIn() }, { write, now }) =>
      write((tx) => tx.put(application, { ...from, student: tx.store.require(student, id).id, createdAt: now })),
  }),

  updateApplication: operation({
    input: byId.extend({ changes: changesTo(applicationSchema) }),
    permission: 'advise',
    run: ({ id, changes }, { write }) => write((tx) => void tx.patch(application, id, changes)),
  }),

  removeApplication: operation({
    input: byId,
    permission: 'advise',
    run: ({ id }, { write }) => write((tx) => tx.remove(application, id)),
  }),

  usualQuestions: operation({
    input: z.object({ essay: z.enum(ESSAYS), language: z.enum(DOCUMENT_LANGUAGES) }),
    permission: 'advise',
    run: ({ essay, language }, { languages }) =>
      Object.values(wordsOf(languages, language).questions[essay]).map((prompt) => newQuestion(prompt)),
  }),

  notes: operation({
    input: byId,
    permission: 'advise',
    run: ({ id }, { store }) => store.find(note, 'WHERE student = ? ORDER BY day DESC, row DESC', id),
  }),

  saveNote: operation({
    input: z.object({
      id: z.string().optional(),
      student: z.string(),
      day,
      text: z.string().max(MAX_TEXT),
      author: z.string().optional(),
    }),
    permission: 'advise',
    run: (fields, { write, person }) =>
      write((tx) =>
        tx.put(note, {
          ...fields,
          student: tx.store.require(student, fields.student).id,
          author: fields.author ?? person.name,
        }),
      ),
  }),

  removeNote: operation({
    input: byId,
    permission: 'advise',
    run: ({ id }, { write }) => write((tx) => tx.remove(note, id)),
  }),

  history: operation({
    input: byId,
    permission: 'advise',
    run: ({ id }, { store }) => store.find(keptExport, 'WHERE student = ? ORDER BY at DESC, row DESC', id),
  }),
};
