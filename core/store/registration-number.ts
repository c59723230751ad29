// Korean law forbids keeping resident and foreigner registration numbers: YYMMDD-SNNNNNN, with S from 1 to 8.
import { Refusal } from '../refusal.ts';

/** Cheap enough to run on every write; nearly all text stops here. */
const THIRTEEN_DIGITS = /[\d０-９]{6}[^\d０-９"]{0,3}[\d０-９]{7}/;

const BIRTH = String.raw`\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`;
const HYPHEN = String.raw`\s?[\p{Pd}−ㅡᅳ]\s?`;

/** With no hyphen it must stand by itself: not inside a hash, an amount, an address or a phone number. */
const ALONE = String.raw`(?<![a-f+=]|\w[-/_]|\d[.,])(?=\d{6}\s?\d{7}(?![a-z]|[.,]\d))`;

const CANDIDATE = new RegExp(
  String.raw`(?<!\d-?)(?:(?=\d{6}${HYPHEN})|${ALONE})(${BIRTH})(${HYPHEN}|\s?)([1-8]\d{6})(?!-?\d)`,
  'giu',
);

const weighted = (digits: string, weights: readonly number[]) =>
  weights.reduce((sum, weight, place) => sum + weight * Number(digits[place]), 0);

/** Numbers issued before October 2020 end in a check digit; a foreigner's is 2 higher. */
function hasCheckDigit(digits: string): boolean {
  const check = 11 - (weighted(digits, [2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5]) % 11);
  return [check % 10, (check + 2) % 10].includes(Number(digits[12]));
}

const isKoreanBarcode = (digits: string) =>
  digits.startsWith('880') && weighted(digits, [1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1]) % 10 === 0;

const isKoreanMobile = (digits: string) => digits.startsWith('82010');

/**
 * The registration numbers in a text, as their 13 digits.
 * With no hyphen, 13 digits may be anything, so outside what is written about a person they need their check digit.
 */
export function registrationNumbersIn(text: string, aboutAPerson = true): string[] {
  if (!THIRTEEN_DIGITS.test(text)) return [];
  return [...text.normalize('NFKC').matchAll(CANDIDATE)].flatMap(([, birth, separator = '', serial]) => {
    const digits = `${birth}${serial}`;
    if (separator.trim()) return [digits];
    if (!separator && (isKoreanBarcode(digits) || isKoreanMobile(digits))) return [];
    return aboutAPerson || hasCheckDigit(digits) ? [digits] : [];
  });
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
}

/** Takes a record as JSON. A number that it already held, as from a website, must not block its other changes. */
export function refuseRegistrationNumber(personal: readonly string[], after: string, before: string | null): void {
  if (!THIRTEEN_DIGITS.test(after)) return;
  const held = new Set(textsIn(JSON.parse(before ?? 'null')).flatMap((text) => registrationNumbersIn(text)));
  for (const [field, value] of Object.entries(JSON.parse(after))) {
    const numbers = textsIn(value).flatMap((text) => registrationNumbersIn(text, personal.includes(field)));
    const added = numbers.find((number) => !held.has(number));
    if (added) throw new Refusal('accounts.registrationNumber', { start: added.slice(0, 6) });
  }
}

/** A draft as JSON, with all but the birth date of each number starred out, so that the rest of it is still saved. */
export function maskRegistrationNumbers(json: string): string {
  if (!THIRTEEN_DIGITS.test(json)) return json;
  return JSON.stringify(JSON.parse(json), (_, value: unknown) =>
    typeof value === 'string' && registrationNumbersIn(value).length > 0
      ? value.normalize('NFKC').replaceAll(CANDIDATE, '$1-*******')
      : value,
  );
}
