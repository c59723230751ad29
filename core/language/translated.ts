import { z } from 'zod';
import { languageCode, LAST_RESORT } from './language.ts';

/** One field in several languages, keyed by their codes. */
export type Translated<Value = string> = Record<string, Value>;

export const translated = <Value extends z.ZodType>(value: Value) => z.record(languageCode, value);

export interface Resolved<Value> {
  value: Value;
  /** The language that the value is in. */
  locale: string;
  fellBack: boolean;
}

const hasText = (value: unknown) => (typeof value === 'string' ? value.trim() !== '' : value != null);

/**
 * The one way to read translated content: the requested language, then the one it was written in, then English,
 * then whichever there is. The fields resolve together, so a card never has its title in one language and its body in
 * another. A field that no language has filled, such as a missing description, does not count against any of them.
 */
export function resolveCard<Card extends Record<string, unknown>>(
  fields: { [Name in keyof Card]: Translated<Card[Name]> },
  requested: string,
  authored: string,
  isFilled: (value: Card[keyof Card] | undefined) => boolean = hasText,
): Resolved<Partial<Card>> {
  const named = Object.entries<Translated<Card[keyof Card]>>(fields);
  const inUse = named.map(([, field]) => field).filter((field) => Object.values(field).some(isFilled));
  const candidates = [requested, authored, LAST_RESORT, ...inUse.flatMap(Object.keys).sort()];
  const locale =
    candidates.find((code) => inUse.every((field) => isFilled(field[code]))) ??
    candidates.find((code) => isFilled(inUse[0]?.[code])) ??
    requested;
  const value = Object.fromEntries(named.map(([name, field]) => [name, field[locale]])) as Partial<Card>;
  return { value, locale, fellBack: locale !== requested };
}

export function resolveText(text: Translated, requested: string, authored = LAST_RESORT): Resolved<string> {
  const resolved = resolveCard({ text }, requested, authored);
  return { ...resolved, value: resolved.value.text ?? '' };
}
