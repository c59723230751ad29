// Reads listings from CSV, xlsx or JSON Lines. Headings and choices may be in any installed language.
import type { Language } from '../language/language.ts';
import { LAST_RESORT } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';
import type { Translated } from '../language/translated.ts';
import { readWorkbook } from '../sheets/read.ts';
import { choices, type Reading, readRows, type Row } from '../sheets/rows.ts';
import type { SheetSource } from '../sheets/sheet.ts';
import { type Columns, findTables } from '../sheets/table.ts';
import { registrationNumbersIn } from '../store/registration-number.ts';
import { keyOf } from './keys.ts';
import { CATEGORIES, CONDITIONS, type Draft, LIMITS, tidy } from './listing.ts';

/** A field is missing where the file has no column for it, so that a known listing keeps what it has. */
export type SheetListing = Pick<Draft, 'seller' | 'authored' | 'title'> & Partial<Draft> & { key: string };

const FIELDS = [
  'key',
  'seller',
  'title',
  'description',
  'category',
  'price',
  'condition',
  'place',
  'authored',
] as const;

/** Where a file does not say: the first language in whose script much of the text is, else English. */
function languageGuesser(installed: Language[]): (text: string) => string {
  const scripts = installed.flatMap(({ code, search: { script } }) =>
    script && script !== 'Latin' ? { code, letters: new RegExp(`\\p{sc=${script}}`, 'gu') } : [],
  );
  return (text) =>
    scripts.find(({ letters }) => 5 * (text.match(letters)?.length ?? 0) > text.length)?.code ?? LAST_RESORT;
}

export async function readListings(
  source: SheetSource,
  languages: Languages,
): Promise<Reading<SheetListing> & { encoding?: string }> {
  const installed = languages.list();
  const texts = installed.map(({ code }) => languages.t(code, 'marketplace'));
  const spellings = <Name extends string>(names: readonly Name[], say: (t: (typeof texts)[0], name: Name) => string) =>
    Object.fromEntries(names.map((name) => [name, texts.flatMap((t) => say(t, name).split(','))])) as Record<
      Name,
      string[]
    >;

  const headings = spellings(FIELDS, (t, name) => t(`headings.${name}`));
  const columns: Columns<string> = {
    ...Object.fromEntries(FIELDS.map((field) => [field, { aliases: headings[field] }])),
    seller: { aliases: headings.seller, required: true },
    price: { aliases: headings.price, required: true },
  };
  for (const { code } of installed) {
    for (const field of ['title', 'description'] as const) {
      columns[`${field}.${code}`] = { aliases: headings[field].map((heading) => `${heading} ${code}`) };
    }
  }

  const categoryOf = choices(spellings(CATEGORIES, (t, name) => t(`categories.${name}`)));
  const conditionOf = choices(spellings(CONDITIONS, (t, name) => t(`conditions.${name}`)));
  const isFree = choices(spellings(['free'], (t) => t('headings.free')));
  const languageOf = choices(Object.fromEntries(installed.map(({ code, name }) => [code, [name]])));
  const codes = installed.map(({ code }) => code);
  const guessLanguage = languageGuesser(installed);
  const seen = new Map<string, string>();

  function read(row: Row<string>, has: (field: string) => boolean): SheetListing | undefined {
    const inLanguages = (field: 'title' | 'description', plainIn?: string): Translated => {
      const cells = codes.map((code) => [code, tidy(row.text(`${field}.${code}`, LIMITS[field]))]);
      if (plainIn) cells.unshift([plainIn, tidy(row.text(field, LIMITS[field]))]);
      return Object.fromEntries(cells.filter(([, text]) => text));
    };
    const plain = row.text('title');
    const written = plain ? [guessLanguage(`${plain} ${row.text('description')}`)] : Object.keys(inLanguages('title'));
    const authored =
      row.choice('authored', languageOf, codes.join(', ')) ??
      (written.includes(LAST_RESORT) ? LAST_RESORT : (written[0] ?? LAST_RESORT));
    const seller = tidy(row.text('seller', LIMITS.seller));
    const title = inLanguages('title', authored);
    if (!title[authored] && written.length === 0) row.reject('title', 'marketplace.noTitleInRow');
    const problems = row.problemCount;
    const price = isFree(row.text('price')) ? 0 : row.amount('price');
    // "n/a" or a dash does not say that the item is free.
    if (price === null && row.problemCount === problems) row.reject('price', 'sheets.notAnAmount');
    if (price === null) return undefined;
    if (price < 0) row.reject('price', 'marketplace.negativePrice');

    for (const field of ['title', 'description', 'place']) {
      const cells = [field, ...codes.map((code) => `${field}.${code}`)];
      const holder = cells.find((cell) => registrationNumbersIn(row.text(cell), false).length > 0);
      if (holder) row.reject(holder, 'marketplace.registrationNumberInRow', { value: '' });
    }

    if (!seller) row.reject('seller', 'sheets.blank');
    const key = tidy(row.text('key', LIMITS.key)) || keyOf({ seller, title, authored });
    const listing: SheetListing = { key, seller, authored, title, price };
    if (has('description')) listing.description = inLanguages('description', authored);
    if (has('place')) listing.place = tidy(row.text('place', LIMITS.place));
    if (has('condition')) listing.condition = row.choice('condition', conditionOf, CONDITIONS.join(', ')) ?? 'used';
    if (has('category')) {
      const category = tidy(row.text('category', LIMITS.category));
      listing.category = categoryOf(category) ?? (category.toLowerCase() || 'other');
    }

    const json = JSON.stringify(listing);
    const earlier = seen.get(key);
    seen.set(key, json);
    if (earlier && earlier !== json) row.reject(has('key') ? 'key' : 'title', 'marketplace.repeatedKey');
    return earlier ? undefined : listing;
  }

  const workbook = await readWorkbook(source);
  const readings = findTables(workbook, columns, source).map((table) => {
    const present = new Set(Object.keys(table.positions).map((field) => field.split('.')[0]));
    return readRows(table, (row) => read(row, (field) => present.has(field)));
  });
  return {
    encoding: workbook.encoding,
    values: readings.flatMap(({ values }) => values),
    problems: readings.flatMap(({ problems }) => problems),
    problemCount: readings.reduce((sum, { problemCount }) => sum + problemCount, 0),
  };
}
