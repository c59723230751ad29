// Official forms: the office's own PDF, with a student's details written on it.
import { z } from 'zod';
import { recordAccess } from '../../accounts/audit.ts';
import { languageCode, KOREAN } from '../../language/language.ts';
import { refuseLargeFile } from '../../limits.ts';
import { byId, type Context, file, type NamedFile, nothing, operation } from '../../operation.ts';
import { packFonts } from '../../pdf/engine.ts';
import { safeFileName } from '../../pdf/file-name.ts';
import type { Stamp } from '../../pdf/overlay.ts';
import { Refusal } from '../../refusal.ts';
import { refuseRegistrationNumber } from '../../store/registration-number.ts';
import { fileOf } from '../files.ts';
import { keep, purpose } from '../history.ts';
import { officialForm, student } from '../kinds.ts';
import { MAX_LINE, nameOf } from '../profile.ts';
import { wordsOf } from '../words.ts';
import {
  type Answers,
  answersSchema,
  FORM_LIMITS,
  type FormField,
  formFieldsSchema,
  labelOf,
  valueOf,
} from './fields.ts';

/** `language` is that of the person at the desk, in which a field that does not fit is named. */
const filling = answersSchema.extend({ form: z.string(), student: z.string(), language: languageCode.default(KOREAN) });

function stampsOf(field: FormField, text: string, label: string): Stamp[] {
  if (field.cells === 0) return [{ ...field, text, field: label }];
  // Squares are printed for the digits alone, or for the hyphen too.
  const characters = Array.from(text.length > field.cells ? text.replaceAll(/[-.\s]/g, '') : text);
  if (characters.length > field.cells) throw new Refusal('pdf.doesNotFit', { field: label });
  const width = field.width / field.cells;
  return characters.map((character, index) => ({
    ...field,
    x: field.x + index * width,
    width,
    align: 'center',
    text: character,
    field: label,
  }));
}

async function fill(asked: z.output<typeof filling>, typed: Answers, context: Context): Promise<NamedFile> {
  const { store, languages, today } = context;
  const { overlayPdf } = await import('../../pdf/overlay.ts');
  const form = store.require(officialForm, asked.form);
  const profile = store.require(student, asked.student);
  const words = wordsOf(languages, asked.language);
  const stamps = form.fields.flatMap((field) =>
    stampsOf(field, valueOf(field, profile, typed, today), labelOf(field, words)),
  );
  const bytes = await overlayPdf(await fileOf(context, officialForm, form.file), stamps, packFonts(languages));
  return { name: safeFileName(`${nameOf(profile)} ${form.name}`), bytes };
}

export const formOperations = {
  forms: operation({
    input: nothing,
    permission: 'advise',
    run: (_, { store }) => store.find(officialForm, 'ORDER BY row'),
  }),

  formFile: operation({
    input: z.object({ hash: z.string() }),
    permission: 'advise',
    run: ({ hash }, context) => fileOf(context, officialForm, hash),
  }),

  /** `fields` brings back those of a form that was removed. */
  addForm: operation({
    input: file.extend({ fields: formFieldsSchema }),
    permission: 'advise',
    background: true,
    async run({ name, bytes, fields }, { write }) {
      const largest = FORM_LIMITS.megabytes * 2 ** 20;
      if (bytes.length > largest) refuseLargeFile(name, largest);
      const { countPages } = await import('../../pdf/overlay.ts');
      if ((await countPages(bytes)) > FORM_LIMITS.pages)
        throw new Refusal('students.tooManyPages', { limit: FORM_LIMITS.pages });
      const title = name
        .normalize()
        .replace(/\.pdf$/i, '')
        .slice(0, MAX_LINE);
      return write((tx) => tx.put(officialForm, { name: title, file: tx.attach(officialForm, bytes), fields }));
    },
  }),

  updateForm: operation({
    input: byId.extend({
      changes: z.object({ name: z.string().optional(), fields: formFieldsSchema.unwrap().optional() }),
    }),
    permission: 'advise',
    run: ({ id, changes }, { write }) => write((tx) => void tx.patch(officialForm, id, changes)),
  }),

  removeForm: operation({
    input: byId,
    permission: 'advise',
    run: ({ id }, { write }) => write((tx) => tx.remove(officialForm, id)),
  }),

  previewForm: operation({
    input: filling,
    permission: 'advise',
    background: true,
    async run(asked, context) {
      await recordAccess(context, 'view', student, asked.student);
      // What is previewed can be kept in the window's memory, so it never holds the number.
      return fill(asked, { ...asked, registrationNumber: '' }, context);
    },
  }),

  /** Never resumable and never cached: the registration number lives only in memory and in the file returned. */
  fillForm: operation({
    input: filling.extend({ purpose }),
    permission: 'advise',
    background: true,
    async run(asked, context) {
      const filled = await fill(asked, asked, context);
      // Answers go into the history, so a number typed into the wrong box must not.
      refuseRegistrationNumber(['answers'], JSON.stringify({ answers: asked.answers }), null);
      await recordAccess(context, asked.purpose, student, asked.student);
      const copy = asked.registrationNumber ? await fill(asked, { ...asked, registrationNumber: '' }, context) : filled;
      await context.write((tx) => keep(tx, asked.student, copy, context.person));
      return filled;
    },
  }),
};
