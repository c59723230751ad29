// From a student to a PDF: preview, check, export and history.
import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { failureOf } from '../failure.ts';
import { LAST_RESORT } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';
import { byId, type Context, type NamedFile, operation, standalone } from '../operation.ts';
import type { PdfDocument } from '../pdf/document.ts';
import { fingerprinter, makePdf, packFonts } from '../pdf/engine.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { type Failure, Refusal } from '../refusal.ts';
import { SheetSource } from '../sheets/sheet.ts';
import {
  type Application,
  applicationIn,
  DOCUMENT_LANGUAGES,
  PARTS,
  showsAppearance,
  type TemplateName,
  TEMPLATES,
  usualLanguageOf,
} from './application.ts';
import { checkContent, describePlace, type Finding, printedTexts, type Subject } from './check.ts';
import { ExportFolder } from './export-folder.ts';
import { fileOf } from './files.ts';
import { keep, type Purpose, purpose } from './history.ts';
import { application, keptExport, student } from './kinds.ts';
import { type CacheEntry, cachedPdf, cachePdfs } from './pdf-cache.ts';
import { nameOf } from './profile.ts';
import { applicationsOf } from './records.ts';
import { composeDocument } from './templates/compose.ts';
import { wordsOf } from './words.ts';

/** Students to a transaction in a class export: few enough that a save in the window never waits long. */
const BATCH = 20;

const part = z.enum(PARTS).default('all');
const template = z.enum(TEMPLATES).optional();

/** Without an application, the student's newest, or else the standard form. */
const request = z.object({ student: z.string(), application: z.string().optional(), part, template });
type Request = z.output<typeof request>;

function restyled(chosen: Application, name?: TemplateName): Application {
  return name && name !== chosen.template ? { ...chosen, template: name, language: usualLanguageOf(name) } : chosen;
}

function subjectOf(asked: Request, context: Context): Subject {
  const { store } = context;
  const chosen = asked.application
    ? store.require(application, asked.application)
    : applicationsOf(context, asked.student)[0];
  if (chosen && chosen.student !== asked.student) throw new Refusal('common.notFound');
  return {
    profile: store.require(student, asked.student),
    application: restyled(chosen ?? applicationIn(), asked.template),
    part: asked.part,
  };
}

export function documentOf(subject: Subject, languages: Languages, photo?: Uint8Array): PdfDocument {
  const { language } = subject.application;
  return composeDocument(
    { ...subject, words: wordsOf(languages, language), formats: languages.formats(language), photo },
    subject.part,
  );
}

async function documentWithPhoto(subject: Subject, context: Context): Promise<PdfDocument> {
  const { photo } = subject.profile;
  const wanted = photo && showsAppearance(subject.application.template);
  return documentOf(subject, context.languages, wanted ? await fileOf(context, student, photo) : undefined);
}

async function missingGlyphs(subject: Subject, languages: Languages): Promise<Finding[]> {
  const { Typeface } = await import('../pdf/typeface.ts');
  const typeface = Typeface.of({}, packFonts(languages));
  return printedTexts(subject).flatMap(({ place, text }) => {
    const characters = typeface.missing(text).slice(0, 10).join(' ');
    return characters ? { problem: 'noGlyph' as const, place, characters } : [];
  });
}

type Made = NamedFile & CacheEntry;

/** Makes files, from the cache where their content has not changed. */
function press(context: Context): (asked: Request) => Promise<Made> {
  const fonts = packFonts(context.languages);
  const fingerprint = fingerprinter(fonts);
  return async (asked) => {
    const document = await documentWithPhoto(subjectOf(asked, context), context);
    const entry = { student: asked.student, key: fingerprint(document) };
    const bytes =
      cachedPdf(context.store, entry) ?? (await (await import('../pdf/render.ts')).renderPdf(document, fonts));
    return { ...entry, name: safeFileName(document.title), bytes };
  };
}

async function record(made: Made[], use: Purpose, context: Context): Promise<void> {
  await recordAccess(
    context,
    use,
    student,
    made.map((each) => each.student),
  );
  await context.write((tx) => {
    // Someone may have been erased while their file was being made.
    const present = made.filter((each) => tx.store.count(student, 'WHERE id = ?', each.student) > 0);
    cachePdfs(tx, present);
    for (const each of present) keep(tx, each.student, each, context.person);
  });
}

export const documentOperations = {
  /** The file as it would be exported, and what to look at first. Nothing is kept. It has no bytes while a glyph is missing. */
  preview: operation({
    input: request,
    permission: 'advise',
    background: true,
    async run(asked, context) {
      const subject = subjectOf(asked, context);
      const undrawable = await missingGlyphs(subject, context.languages);
      const bytes =
        undrawable.length > 0 ? null : await makePdf(await documentWithPhoto(subject, context), context.languages);
      return { bytes, findings: [...undrawable, ...checkContent(subject, context.today)] };
    },
  }),

  export: operation({
    input: request.extend({ purpose }),
    permission: 'advise',
    background: true,
    async run(asked, context): Promise<NamedFile> {
      const made = await press(context)(asked);
      await record([made], asked.purpose, context);
      return { name: made.name, bytes: made.bytes };
    },
  }),

  /** One file for each student. One who cannot be exported is reported, and holds up nobody else. */
  exportClass: operation({
    input: z.object({
      students: z.string().array().max(100_000),
      folder: z.string(),
      part: z.enum(['all', 'resume']).default('all'),
      template,
    }),
    permission: 'advise',
    background: true,
    resumable: true,
    paths: ['folder'],
    async run({ students, folder: path, ...choice }, context) {
      const make = press(context);
      const folder = new ExportFolder(path);
      const failed: { id: string; name: string; failure: Failure }[] = [];
      for (let done = 0; done < students.length; done += BATCH) {
        const made: Made[] = [];
        for (const id of students.slice(done, done + BATCH)) {
          context.progress(done + made.length, students.length);
          try {
            made.push(await make({ student: id, ...choice }));
          } catch (error) {
            const failure = failureOf(error);
            if (!failure) throw error;
            const found = context.store.get(student, id);
            if (found) failed.push({ id, name: nameOf(found), failure });
          }
        }
        // The history first: no file may leave the desk without its entry.
        await record(made, 'export', context);
        for (const file of made) await folder.add(file);
      }
      return { saved: folder.count, failed };
    },
  }),

  reopen: operation({
    input: byId.extend({ purpose: z.enum(['view', ...purpose.unwrap().options]).default('view') }),
    permission: 'advise',
    async run({ id, purpose: use }, context): Promise<NamedFile> {
      const { name, file, student: about } = context.store.require(keptExport, id);
      await recordAccess(context, use, student, about);
      return { name, bytes: await fileOf(context, keptExport, file) };
    },
  }),

  /** A JSON Resume as a PDF, with no desk. */
  render: standalone({
    input: z.object({ source: SheetSource, template, language: z.enum(DOCUMENT_LANGUAGES).optional(), part }),
    background: true,
    async run({ source, template: name, language, part: wanted }, { languages, today }) {
      const { readResume } = await import('./exchange/read-file.ts');
      const { profile, applications } = readResume(source);
      const chosen = restyled(applications[0] ?? applicationIn(), name);
      const subject = { profile, application: { ...chosen, language: language ?? chosen.language }, part: wanted };
      const [undrawable] = await missingGlyphs(subject, languages);
      if (undrawable?.problem === 'noGlyph') {
        throw new Refusal('pdf.noGlyph', {
          character: undrawable.characters,
          field: describePlace(undrawable.place, wordsOf(languages, LAST_RESORT)),
        });
      }
      return {
        bytes: await makePdf(documentOf(subject, languages), languages),
        findings: checkContent(subject, today),
      };
    },
  }),
};
