// The rules that raise flags, and what a flag says. Screens may import this.
import { z } from 'zod';
import { translated } from '../language/translated.ts';

const phrases = translated(z.string().max(20_000)).default({});

export const ruleFields = z.object({
  code: z.string().regex(/^[\w-]{1,60}$/),
  /** `contact` finds telephone numbers, addresses and links as well as its words. */
  type: z.enum(['words', 'contact', 'price', 'duplicate', 'photo']).default('words'),
  /** For a rule that an admin added. The shipped ones are named in every language. */
  name: z.string().max(80).default(''),
  enabled: z.boolean().default(false),
  /** Each point moves a listing ahead in the queue as a day of waiting does. */
  weight: z.int().min(1).max(3).default(2),
  /** By language, separated by commas or lines. `word*` takes any ending. */
  words: phrases,
  /** Harmless phrases that contain one of the words, such as "wine glass". */
  except: phrases,
  /** How many times outside its category's usual range a price is odd. */
  factor: z.number().min(1.5).max(100).default(5),
  /** How much of their text two listings must share, in percent. */
  likeness: z.int().min(60).max(100).default(70),
});
export type Rule = z.output<typeof ruleFields>;

/** Their words come from each language's folder, so a new language brings its own. */
export const SHIPPED_RULES = {
  medicine: { weight: 3 },
  alcohol: { weight: 3 },
  tobacco: { weight: 3 },
  account: { weight: 3 },
  sim: { weight: 3 },
  identity: { weight: 3 },
  prepayment: { weight: 3 },
  contact: { type: 'contact', weight: 1 },
  price: { type: 'price', weight: 1 },
  duplicate: { type: 'duplicate', weight: 2 },
  photo: { type: 'photo', weight: 2 },
} as const satisfies Record<string, Partial<Rule>>;
export type ShippedCode = keyof typeof SHIPPED_RULES;

export const isShipped = (code: string): code is ShippedCode => Object.hasOwn(SHIPPED_RULES, code);

/** The middle half of a category's recent prices. */
export interface PriceRange {
  low: number;
  high: number;
}

export type Evidence =
  | { type: 'words'; found: string[] }
  | ({ type: 'price' } & PriceRange)
  | { type: 'duplicate'; of: string; seller: string; percent: number }
  | { type: 'photo'; of: string; seller: string; photo: string }
  | { type: 'reported'; count: number };

/** Advice to a reviewer, with its evidence. A flag never decides. */
export type Flag = Pick<Rule, 'code' | 'name' | 'weight'> & Evidence;

export const REPORTED = 'reported';

export const riskOf = (flags: readonly Flag[]) => flags.reduce((sum, { weight }) => sum + weight, 0);

/** How many of a category's latest prices make its range, and how few will do. */
export const PRICE_SAMPLE = { most: 200, least: 8 };

export function priceRangeOf(prices: number[]): PriceRange | undefined {
  if (prices.length < PRICE_SAMPLE.least) return undefined;
  const sorted = prices.toSorted((one, other) => one - other);
  const at = (fraction: number) => sorted[Math.ceil(fraction * sorted.length) - 1]!;
  return { low: at(0.25), high: at(0.75) };
}

/** Giving a thing away is common, and never odd. */
export function isOutside(price: number, { low, high }: PriceRange, factor: number): boolean {
  return price > 0 && (price * factor < low || price > high * factor);
}
