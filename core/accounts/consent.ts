import { z } from 'zod';
import { languageCode } from '../language/language.ts';

/** The kinds of people who are asked. Each has its wording in the language files. */
export const consentPurpose = z.enum(['contact', 'student']);
export type ConsentPurpose = z.output<typeof consentPurpose>;

/** A field of the person's own record, so that it is synced, exported and erased with them. */
export const consent = z.object({
  /** Exactly what they were shown. */
  wording: z.string().min(1).max(10_000),
  language: languageCode,
  at: z.number(),
  /** The id of the member of staff who asked. */
  takenBy: z.string(),
});
export type Consent = z.output<typeof consent>;
