import { z } from 'zod';
import { DAY_DETAILS, type Details, MAX_LINE, nameOf, addressOf, topikValidUntil } from '../profile.ts';
import type { Words } from '../words.ts';

export const FROM_PROFILE = [
  'name',
  'nameHangul',
  'nameLatin',
  'nameNative',
  'birthDate',
  'nationality',
  'visa',
  'visaExpiry',
  'school',
  'major',
  'studentNumber',
  'advisor',
  'topikLevel',
  'topikExpiry',
  'kiipStage',
  'phone',
  'email',
  'address',
] as const;

/** `asked` is typed for each student and kept in the history. `registrationNumber` is typed, printed and forgotten. */
export const OTHER_SOURCES = ['registrationNumber', 'asked', 'fixed', 'tick', 'today', 'year', 'month', 'day'] as const;

export type FieldSource = (typeof FROM_PROFILE)[number] | (typeof OTHER_SOURCES)[number];

export const FORM_LIMITS = { megabytes: 20, pages: 30, fields: 200 };

const length = z.number().min(0).max(15_000);

/** A box on a page as it is shown, in points from the top left corner. */
const formField = z.object({
  id: z.string().max(64),
  source: z.enum([...FROM_PROFILE, ...OTHER_SOURCES]),
  /** The text of a `fixed` field, or the question of an `asked` one. */
  text: z.string().max(MAX_LINE).default(''),
  page: z
    .int()
    .min(0)
    .max(FORM_LIMITS.pages - 1),
  x: length,
  y: length,
  width: length.min(4),
  height: length.min(4),
  size: z.number().min(5).max(40).default(10),
  align: z.enum(['left', 'center', 'right']).default('left'),
  /** For a row of printed squares with one character in each. 0 is ordinary text. */
  cells: z.int().min(0).max(40).default(0),
});

export const formFieldsSchema = formField.array().max(FORM_LIMITS.fields).default([]);
export type FormField = z.output<typeof formField>;

export const answersSchema = z.object({
  /** By the id of the field that asks. */
  answers: z.record(z.string(), z.string().max(MAX_LINE)).default({}),
  registrationNumber: z.string().max(20).default(''),
});
export type Answers = z.output<typeof answersSchema>;

export function valueOf({ id, source, text }: FormField, details: Details, typed: Answers, today: string): string {
  const dotted = (day: string) => day.replaceAll('-', '.');
  switch (source) {
    case 'registrationNumber':
      return typed.registrationNumber;
    case 'asked':
      return typed.answers[id] ?? '';
    case 'fixed':
      return text;
    case 'tick':
      return '✓';
    case 'today':
      return dotted(today);
    case 'year':
      return today.slice(0, 4);
    case 'month':
      return today.slice(5, 7);
    case 'day':
      return today.slice(8);
    case 'name':
      // Immigration knows a person by the name in their passport.
      return details.nameLatin || nameOf(details);
    case 'address':
      return addressOf(details);
    case 'topikExpiry':
      return dotted(topikValidUntil(details));
    default:
      return DAY_DETAILS.includes(source) ? dotted(details[source]) : details[source];
  }
}

export function labelOf(
  { source, text }: Pick<FormField, 'source' | 'text'>,
  words: Pick<Words, 'field' | 'source'>,
): string {
  if (text && (source === 'asked' || source === 'fixed')) return text;
  const labels: Record<FieldSource, string> = { ...words.field, ...words.source };
  return labels[source];
}
