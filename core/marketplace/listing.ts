// What a listing is. Nothing here touches a store, so screens may import it.
import { z } from 'zod';
import { languageCode, LAST_RESORT } from '../language/language.ts';
import { resolveCard, translated } from '../language/translated.ts';

export const LIMITS = {
  key: 100,
  seller: 100,
  title: 200,
  description: 5000,
  category: 60,
  place: 100,
  price: 2_000_000_000,
  photos: 10,
  photoMegabytes: 20,
  note: 1000,
  reports: 20,
  decisions: 50,
};

/** A joined desk holds the queue, and listings that changed within so many days. */
export const HELD_DAYS = 30;

/** A listing outside the queue expires once nothing has happened to it for so many days. */
export const EXPIRES_DAYS = 90;

export const STATUSES = ['pending', 'approved', 'changes', 'rejected', 'sold', 'expired', 'removed'] as const;
export type Status = (typeof STATUSES)[number];

/** The item is still on offer, or on its way there. */
export const OPEN: readonly Status[] = ['pending', 'approved', 'changes'];

/** The same in the SQL of either store. */
export const isOpen = (status: string) => `${status} IN ('${OPEN.join("', '")}')`;

/** The status that a reviewer gives. */
export const VERDICTS = ['approved', 'changes', 'rejected', 'removed'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** These have a name in every language. A website or a file may use others, which are shown as they are written. */
export const CATEGORIES = [
  'phones',
  'electronics',
  'appliances',
  'furniture',
  'kitchen',
  'clothing',
  'books',
  'sports',
  'kids',
  'vehicles',
  'other',
] as const;

export const CONDITIONS = ['new', 'likeNew', 'used', 'worn', 'broken'] as const;

export const REASONS = [
  'prohibited',
  'duplicate',
  'scam',
  'contact',
  'photos',
  'details',
  'price',
  'category',
  'offensive',
  'other',
  'suspended',
] as const;
export type Reason = (typeof REASONS)[number];

export const REPORT_REASONS = ['scam', 'prohibited', 'duplicate', 'gone', 'offensive', 'other'] as const;

const instant = z.int().min(0);

/** What the seller writes, and a reviewer judges. */
export const content = z.object({
  title: translated(z.string().max(LIMITS.title)),
  description: translated(z.string().max(LIMITS.description)).default({}),
  category: z.string().min(1).max(LIMITS.category).default('other'),
  price: z.int().min(0).max(LIMITS.price).default(0),
  condition: z.enum(CONDITIONS).default('used'),
  place: z.string().max(LIMITS.place).default(''),
  photos: z
    .array(z.string().regex(/^[0-9a-f]{64}$/))
    .max(LIMITS.photos)
    .default([]),
});
export type Content = z.output<typeof content>;
export const CONTENT_FIELDS = content.keyof().options;

export const report = z.object({
  reporter: z.string().min(1).max(LIMITS.seller),
  reason: z.enum(REPORT_REASONS),
  note: z.string().max(LIMITS.note).default(''),
  at: instant,
});
export type Report = z.output<typeof report>;

/** The part of a listing that a decision changes. */
const standing = z.object({
  status: z.enum(STATUSES).default('pending'),
  /** Why it is not live, in the seller's language. */
  reason: z.string().default(''),
  /** Since when it has waited for a reviewer; null outside the queue. */
  queuedAt: instant.nullable().default(null),
  /** Buyers' reports that no reviewer has answered. */
  reports: z.array(report).default([]),
  /** While an edit waits: the content as it was last judged. */
  reviewed: content.nullable().default(null),
});
export const STANDING_FIELDS = standing.keyof().options;

const decision = z.object({
  verdict: z.enum(VERDICTS),
  reasons: z.array(z.enum(REASONS)),
  /** An id: see reviewers.ts. */
  reviewer: z.string(),
  at: instant,
  /** How long the listing had waited, in milliseconds. */
  waited: instant.nullable(),
  /** What an undo brings back. It is dropped once anything else happens to the listing. */
  undo: standing.optional(),
});
export type Decision = z.output<typeof decision>;

export const listingFields = z.object({
  key: z.string().min(1).max(LIMITS.key),
  /** The seller's account name on the website: never a legal name or a telephone number. */
  seller: z.string().min(1).max(LIMITS.seller),
  /** The language that the seller writes and reads. */
  authored: languageCode.default(LAST_RESORT),
  ...content.shape,
  ...standing.shape,
  /** Oldest first. They live in the listing, so a decision that loses a race leaves no trace in any figure. */
  decisions: z.array(decision).default([]),
  /** Rises with every change. A decision names the edition that its reviewer saw. */
  edition: z.int().min(1).default(1),
  postedAt: instant.default(0),
  editedAt: instant.default(0),
  touchedAt: instant.default(0),
});
export type Listing = z.output<typeof listingFields>;

/** A listing as a seller hands it in. */
export const draft = listingFields.pick({ seller: true, authored: true }).extend(content.shape);
export type Draft = z.output<typeof draft>;

/** Typed or imported text without control characters, which PostgreSQL refuses or no screen shows. */
export const tidy = (text: string) =>
  text
    .normalize()
    .replaceAll(/[^\P{Cc}\n\t]/gu, '')
    .trim();

/** The title and description in one language, resolved together. */
export function textOf(
  { title, description, authored }: Pick<Listing, 'title' | 'description' | 'authored'>,
  language: string,
) {
  const { value, locale, fellBack } = resolveCard({ title, description }, language, authored);
  return { title: value.title ?? '', description: value.description ?? '', locale, fellBack };
}
