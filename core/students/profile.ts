import { z } from 'zod';
import { addDays, addMonths, type Day, day } from '../calendar.ts';
import { entriesSchema, MAX_TEXT, type Section, SECTION_NAMES } from './sections.ts';

export const MAX_LINE = 500;

const line = z.string().max(MAX_LINE).default('');
export const optionalDay = z
  .string()
  .refine((text) => text === '' || day.safeParse(text).success)
  .default('');

export const TOPIK_LEVELS = ['1', '2', '3', '4', '5', '6'] as const;
export const KIIP_STAGES = ['0', '1', '2', '3', '4', '5'] as const;

/** A name is one field per script, never a family name and a given name: many people have only one. */
const details = z.object({
  nameHangul: line,
  nameLatin: line,
  nameNative: line,
  birthDate: optionalDay,
  nationality: line,
  /** The language that the student reads best. */
  language: line,
  visa: line,
  visaExpiry: optionalDay,
  school: line,
  major: line,
  studentNumber: line,
  group: line,
  advisor: line,
  topikLevel: z.enum(['', ...TOPIK_LEVELS]).default(''),
  /** The day the result was announced. */
  topikDate: optionalDay,
  /** Where the last valid day is known rather than the day of the result. */
  topikExpiry: optionalDay,
  kiipStage: z.enum(['', ...KIIP_STAGES]).default(''),
  phone: line,
  email: line,
  url: line,
  address: line,
  city: line,
  region: line,
  postalCode: line,
  countryCode: line,
  headline: line,
  summary: z.string().max(MAX_TEXT).default(''),
});

export type Details = z.output<typeof details>;
export type Detail = keyof Details;
export const DETAILS = details.keyof().options;
export const NAMES = ['nameHangul', 'nameLatin', 'nameNative'] as const;
export const DAY_DETAILS: readonly Detail[] = ['birthDate', 'visaExpiry', 'topikDate', 'topikExpiry'];

const history = SECTION_NAMES.map((section) => [section, entriesSchema(section).default([])] as const);

export const profileSchema = details.extend({
  ...(Object.fromEntries(history) as Record<Section, (typeof history)[number][1]>),
  /** The hash of an attachment. */
  photo: z.string().max(64).default(''),
  /** What an imported JSON Resume held besides, in its own shape. */
  unknown: z.record(z.string(), z.unknown()).default({}),
});

export type Profile = z.output<typeof profileSchema>;
export type Names = Pick<Details, (typeof NAMES)[number]>;

export const blankProfile = (): Profile => profileSchema.parse({});

/** Every spelling, with the one that a reader of `language` would look for first. */
export function namesOf({ nameHangul, nameLatin, nameNative }: Names, korean = true): string[] {
  const names = korean ? [nameHangul, nameLatin, nameNative] : [nameLatin, nameHangul, nameNative];
  return [...new Set(names.map((name) => name.trim()).filter(Boolean))];
}

export const nameOf = (names: Names) => namesOf(names)[0] ?? '';

/** The field for a name that came without one. */
export function nameFieldFor(name: string): keyof Names {
  if (/\p{sc=Hangul}/u.test(name)) return 'nameHangul';
  return /^[\P{L}\p{sc=Latin}ʻʼ]*$/u.test(name) ? 'nameLatin' : 'nameNative';
}

/** The last day on which the score counts: a TOPIK result lasts two years. */
export function topikValidUntil(details: Pick<Details, 'topikDate' | 'topikExpiry'>): Day | '' {
  return details.topikExpiry || (details.topikDate && addDays(addMonths(details.topikDate, 24), -1));
}

/** From large to small in Korean, and the other way round in English. */
export function addressOf({ address, city, region, postalCode, countryCode }: Details): string {
  return /\p{sc=Hangul}/u.test(address + city)
    ? [postalCode && `(${postalCode})`, region, city, address].filter(Boolean).join(' ')
    : [address, city, region, postalCode, countryCode].filter(Boolean).join(', ');
}
