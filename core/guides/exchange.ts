// Files in and out. Their readers and writers are loaded on first use.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { type Context, file, type NamedFile, operation } from '../operation.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { Refusal } from '../refusal.ts';
import { SheetSource } from '../sheets/sheet.ts';
import { coverageOf } from './coverage.ts';
import { checkTerms } from './glossary.ts';
import { slug } from './guide.ts';
import type { Unit } from './hand-off.ts';
import { guide, imagesOf, term } from './kinds.ts';
import { requireGuide } from './library.ts';
import { isKnown, manuscriptOf, saveDraft } from './manuscript.ts';
import { fetchImages } from './pictures.ts';
import { type Edition, editionFields, wordsIn } from './structure.ts';

/** A guide's source, and what there is of its translation. */
function workOn({ store }: Context, id: string, language: string) {
  const { source, authored, draftIn, textIn, basisIn } = manuscriptOf(store, id);
  const [text, basis] = [textIn(language), basisIn(language)];
  return {
    source,
    authored,
    hasDraft: draftIn(language) !== undefined,
    existing: text && basis ? { text, basis } : undefined,
  };
}

async function exportUnits(language: string, format: 'xlsx' | 'xliff', slugs: string[], context: Context) {
  const { unitsOf } = await import('./hand-off.ts');
  const { toWorkbook, toXliff } = await import('./translator-files.ts');
  const sourceLanguages = new Map<string, string>();
  const units = slugs.flatMap((id, done): Unit[] => {
    context.progress(done, slugs.length);
    const { source, authored, existing } = workOn(context, id, language);
    sourceLanguages.set(id, authored);
    return authored === language ? [] : unitsOf(source, existing).map((unit) => ({ ...unit, slug: id, language }));
  });
  if (units.length === 0) throw new Refusal('guides.nothingToTranslate');
  return format === 'xlsx' ? toWorkbook(units, language) : toXliff(units, (id) => sourceLanguages.get(id) ?? '');
}

async function importUnits(source: SheetSource, dryRun: boolean, context: Context) {
  const { assemble } = await import('./hand-off.ts');
  const { readUnits } = await import('./translator-files.ts');
  const groups = [...Map.groupBy(await readUnits(source), (unit) => `${unit.language} ${unit.slug}`).values()];
  const filled = groups.filter((units) => units.some(({ target }) => target.trim()));
  if (filled.length === 0) throw new Refusal('guides.nothingTranslated');

  const terms = context.store.all(term);
  const { known = [], gone = [] } = Object.groupBy(filled, ([unit]) =>
    isKnown(context.store, unit?.slug ?? '') ? 'known' : 'gone',
  );
  const drafts = known.map((units, done) => {
    context.progress(done, filled.length);
    const [{ slug: id, language }] = units as [Unit];
    const work = workOn(context, id, language);
    if (work.authored === language) throw new Refusal('guides.unknownKey', { value: `${language}:${id}` });
    const { text, basis, ...outcome } = assemble(work.source, units, work.existing);
    const checked: Edition = z.object(editionFields).parse(text);
    const original = { language: work.authored, text: wordsIn(work.source) };
    const offTerms = checkTerms(terms, original, { language, text: wordsIn(checked) }).filter(({ isKept }) => !isKept);
    const report = {
      slug: id,
      language,
      title: checked.title,
      replacesDraft: work.hasDraft,
      ...outcome,
      terms: offTerms.map((each) => each.term),
    };
    return { report, text: checked, basis };
  });
  if (!dryRun) {
    await context.write((tx) =>
      drafts.forEach(({ report, text, basis }) => saveDraft(tx, report.slug, report.language, text, basis)),
    );
  }
  return {
    gone: gone.flatMap(([unit]) => unit?.slug ?? []),
    drafts: drafts.map(({ report }) => report),
  };
}

export const exchangeOperations = {
  import: operation({
    input: z.object({ file, encoding: z.string().optional(), language: languageCode.optional() }),
    permission: 'edit',
    background: true,
    run: async (input, context) => (await import('./guide-files.ts')).importGuides(input.file, input, context),
  }),

  /** What is published: JSON Lines, one Markdown file, or a zip of them. */
  export: operation({
    input: z.object({
      format: z.enum(['jsonl', 'md', 'zip']),
      slug: slug.optional(),
      language: languageCode.optional(),
    }),
    permission: 'edit',
    background: true,
    async run({ format, slug: id, language }, { desk, store }): Promise<NamedFile> {
      const only = id ? requireGuide(store, id) : undefined;
      const records = only ? Iterator.from([only]) : store.scan(guide).map(([, record]) => record);
      await fetchImages(desk, records.flatMap(imagesOf).toArray());
      const { exportGuides } = await import('./guide-files.ts');
      return exportGuides(store, format, only, language);
    },
  }),

  /** For an outside translator: one guide, or all that the language lacks or has outdated. */
  handOut: operation({
    input: z.object({ language: languageCode, format: z.enum(['xlsx', 'xliff']), slug: slug.optional() }),
    permission: 'edit',
    background: true,
    async run({ language, format, slug: id }, context): Promise<NamedFile> {
      const needed = async () =>
        ((await coverageOf(context, [language])).get('all') ?? []).filter(
          ({ summary, cells }) => summary && cells[0]?.state !== 'current',
        );
      const bytes = await exportUnits(language, format, id ? [id] : (await needed()).map((row) => row.slug), context);
      return { name: safeFileName(`${id ?? 'guides'}-${language}-${context.today}`, format), bytes };
    },
  }),

  /** What a translator sent back becomes drafts, for an editor to read and publish. */
  takeIn: operation({
    input: SheetSource.extend({ dryRun: z.boolean().default(false) }),
    permission: 'edit',
    background: true,
    run: ({ dryRun, ...source }, context) => importUnits(source, dryRun, context),
  }),
};
