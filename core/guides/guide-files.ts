// Guides in and out as JSON Lines, one guide a line, and as Markdown, one language of one guide a file.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { translated } from '../language/translated.ts';
import type { Context, NamedFile } from '../operation.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { Refusal } from '../refusal.ts';
import { dayReadings } from '../sheets/dates.ts';
import { readJsonLines } from '../sheets/json-lines.ts';
import { fold } from '../sheets/sheet.ts';
import { checkFileSize, decodeText } from '../sheets/text.ts';
import { registrationNumbersIn } from '../store/registration-number.ts';
import type { Store } from '../store/store.ts';
import { CATEGORIES } from './categories.ts';
import { authoredOf, details, detailsOf, type Guide, languagesOf, slug, textsOf } from './guide.ts';
import { guide } from './kinds.ts';
import { languageMatcher } from './language-code.ts';
import { embedImages, extractImages } from './pictures.ts';
import { type Publication, publish } from './publishing.ts';
import { cleanText, LIMITS, oneLine } from './structure.ts';

/** Guides in one transaction: few enough that someone who is typing never waits long for the desk. */
const SLICE = 200;
const MARKDOWN = /\.(md|markdown)$/i;
const FRONT_MATTER = /^\s*--- *\n(.*?)\n--- *\n/s;

export interface ImportOptions {
  encoding?: string;
  /** Of a Markdown file that does not name its own. */
  language?: string;
}

const categoryOf = (given: unknown) => CATEGORIES.find((known) => fold(known) === fold(String(given))) ?? given;

/** A date that can be read in two ways stays as it was written, and so is refused. */
function dayOf(given: unknown): unknown {
  const readings = new Set(typeof given === 'string' ? Object.values(dayReadings(given)).filter(Boolean) : []);
  return readings.size === 1 ? [...readings][0] : given;
}

function lineSchema({ languages }: Context, images: Map<string, Uint8Array>) {
  const match = languageMatcher(languages.list());
  const code = z
    .string()
    .transform((given) => match(given) ?? given)
    .pipe(languageCode);
  const texts = (text: z.ZodString) => z.record(code, text.nullable()).optional();
  const keep = (bytes: Uint8Array) => {
    const hash = createHash('sha256').update(bytes).digest('hex');
    images.set(hash, bytes);
    return hash;
  };
  return details.extend({
    slug: z.union([z.string(), z.int().transform(String)]).pipe(slug),
    authored: code.nullish(),
    category: z.preprocess(categoryOf, details.shape.category),
    reviewBy: z.preprocess(dayOf, details.shape.reviewBy),
    title: texts(z.string().overwrite(oneLine).max(LIMITS.title)),
    body: texts(
      z
        .string()
        .overwrite((text) => extractImages(cleanText(text), keep))
        .max(LIMITS.body),
    ),
    basis: translated(z.string()).nullish(),
  });
}

/** A Markdown file as the line that says the same. Its name gives what it leaves unsaid, as in `bank-account.en.md`. */
function lineOfMarkdown(name: string, text: string, chosen?: string): object {
  const [header = '', settings = ''] = FRONT_MATTER.exec(text) ?? [];
  const pairs = [...settings.matchAll(/^(\w+):[ \t]*(\S.*)$/gm)];
  const said = Object.fromEntries(
    pairs.map(([, key = '', value = '']) => [key, value.trim().replace(/^(["'])(.*)\1$/, '$2')]),
  );
  const [, stem, suffix] = /^(.*?)(?:\.([a-z]{2}(?:[-_]\w+)?))?\.\w+$/i.exec(name) ?? [];
  const language = said.language ?? chosen ?? suffix;
  if (!language) throw new Refusal('guides.whichLanguage', { name });

  const rest = text.slice(header.length).trim();
  const [heading = '', title = said.title] = said.title ? [] : (/^# +(.*)/.exec(rest) ?? []);
  return {
    slug: said.slug ?? stem ?? name,
    authored: said.authored,
    category: said.category,
    tags: said.tags?.split(/["'[\]]*\s*(?:,|^|$)\s*["'[\]]*/).filter(Boolean),
    reviewBy: said.reviewBy,
    title: title === undefined ? undefined : { [language]: title },
    body: { [language]: rest.slice(heading.length).trim() },
  };
}

/** The Markdown files of a zip. No more is unpacked than its index declares, and that is checked first. */
function unpack(zip: Uint8Array): NamedFile[] {
  let declared = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo) => {
    checkFileSize((declared += originalSize));
    return MARKDOWN.test(name) && !basename(name).startsWith('.');
  };
  try {
    return Object.entries(unzipSync(zip, { filter })).map(([path, bytes]) => ({ name: basename(path), bytes }));
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal('guides.badZip', {}, { cause });
  }
}

/** `line` is where a problem would be found: a line's number, or the name of a Markdown file. */
function linesOf({ name, bytes }: NamedFile, options: ImportOptions): { line: number | string; value: object }[] {
  if (/\.zip$/i.test(name)) return unpack(bytes).flatMap((file) => linesOf(file, options));
  const { text } = decodeText(bytes, options.encoding);
  if (!MARKDOWN.test(name)) return readJsonLines(text);
  return [{ line: `1 (${name})`, value: lineOfMarkdown(name, text, options.language) }];
}

/** Publishes what a file holds. Every line is checked before any is applied, and a second run changes nothing. */
export async function importGuides(file: NamedFile, options: ImportOptions, context: Context) {
  const lines = linesOf(file, options);
  if (lines.length === 0) throw new Refusal('sheets.empty');

  const images = new Map<string, Uint8Array>();
  const schema = lineSchema(context, images);
  const seen = new Set<string>();
  const publications = lines.map(({ line, value }): Publication => {
    const { data, error } = schema.safeParse(value);
    if (error) {
      const [issue] = error.issues;
      throw new Refusal('guides.badLine', { line, field: issue?.path.join('.') ?? '', detail: issue?.message ?? '' });
    }
    const hasText = languagesOf({ ...data, title: data.title ?? {}, body: data.body ?? {} }).length > 0;
    if (!hasText && !seen.has(data.slug) && !context.store.get(guide, data.slug)) {
      throw new Refusal('guides.emptyLine', { line, slug: data.slug });
    }
    // The store would refuse it too, but only once the lines before it had been published.
    const texts = [data.title, data.body].flatMap((field) => Object.values(field ?? {}));
    if (texts.some((text) => registrationNumbersIn(text ?? '', false).length > 0)) {
      throw new Refusal('guides.registrationNumber', { line });
    }
    seen.add(data.slug);
    return data;
  });

  for (const image of images.values()) await context.write((tx) => tx.attach(guide, image));
  const counts = { added: 0, updated: 0, unchanged: 0 };
  for (let done = 0; done < publications.length; done += SLICE) {
    context.progress(done, publications.length);
    await context.write((tx) => {
      for (const publication of publications.slice(done, done + SLICE)) counts[publish(tx, publication)]++;
    });
  }
  return counts;
}

function toJsonLine(store: Store, record: Guide): string {
  const { title, body } = textsOf(record);
  const bodies = Object.entries(body).map(([language, markdown]) => [language, embedImages(store, markdown)]);
  const texts = { title, body: Object.fromEntries(bodies), basis: record.basis };
  return `${JSON.stringify({ slug: record.slug, authored: authoredOf(record), ...detailsOf(record), ...texts })}\n`;
}

function toMarkdownFile(store: Store, record: Guide, language: string): string {
  const { title, body } = textsOf(record);
  const said = { slug: record.slug, language, authored: authoredOf(record), ...detailsOf(record) };
  const settings = Object.entries(said).filter(([, value]) => value?.length);
  const header = settings.map(([key, value]) => `${key}: ${[value].flat().join(', ')}\n`).join('');
  return `---\n${header}---\n\n# ${oneLine(title[language] ?? '')}\n\n${embedImages(store, body[language] ?? '')}\n`;
}

export function exportGuides(store: Store, format: 'jsonl' | 'md' | 'zip', only?: Guide, language?: string): NamedFile {
  const records = only ? [only] : store.scan(guide).map(([, record]) => record);
  const stem = only?.slug ?? 'guides';
  if (format === 'jsonl') {
    const lines = Array.from(records, (record) => Buffer.from(toJsonLine(store, record)));
    return { name: safeFileName(stem, format), bytes: Buffer.concat(lines) };
  }
  const files = new Map<string, Uint8Array>();
  for (const record of records) {
    for (const code of languagesOf(record).filter((each) => each === (language ?? each))) {
      // Slugs that differ may give one file name.
      const name = safeFileName(record.slug, `${code}.md`);
      files.set(files.has(name) ? `${files.size} ${name}` : name, Buffer.from(toMarkdownFile(store, record, code)));
    }
  }
  const [first] = files;
  if (!first) throw new Refusal('guides.nothingToExport');
  const [name, bytes] = first;
  return format === 'md'
    ? { name, bytes }
    : { name: safeFileName(stem, 'zip'), bytes: zipSync(Object.fromEntries(files)) };
}
