// Students into the desk from files, and out of it into files.
import { z } from 'zod';
import { recordAccess } from '../../accounts/audit.ts';
import { erasure } from '../../accounts/kinds.ts';
import { languageCode } from '../../language/language.ts';
import { byId, type Context, type NamedFile, operation } from '../../operation.ts';
import { safeFileName } from '../../pdf/file-name.ts';
import { Refusal } from '../../refusal.ts';
import { SheetSource } from '../../sheets/sheet.ts';
import { idOf } from '../../store/kind.ts';
import type { Store } from '../../store/store.ts';
import { applicationSchema } from '../application.ts';
import { application, student } from '../kinds.ts';
import { nameOf, namesOf } from '../profile.ts';
import { applicationsOf } from '../records.ts';
import { wordsOf } from '../words.ts';
import type { Incoming } from './incoming.ts';
import { differences, planImport, type Step } from './plan.ts';
import { type Imprint, imprintOf, takeBack } from './undo.ts';

const PREVIEW_ROWS = 300;

const RECEIPT = 'students.importReceipt';

const importing = SheetSource.extend({ separate: z.int().array().default([]) });

async function read(source: SheetSource, { store, languages }: Context) {
  const { readStudentFile } = await import('./read-file.ts');
  return readStudentFile(source, languages, (id) => store.get(student, id));
}

function plan(store: Store, arriving: Incoming[], separate: number[]): Step[] {
  const wasErased = (record: string) => store.get(erasure, idOf(erasure, { kind: student.name, record })) !== undefined;
  return planImport(store.all(student), arriving, separate, wasErased);
}

function outcomeOf({ before, after }: Step): 'added' | 'updated' | 'unchanged' {
  if (!before) return 'added';
  return differences(before, after).length > 0 ? 'updated' : 'unchanged';
}

function tally(steps: Step[]) {
  const counts = { added: 0, updated: 0, unchanged: 0, repeated: 0 };
  for (const step of steps) {
    counts[outcomeOf(step)]++;
    counts.repeated += step.rows.length - 1;
  }
  return counts;
}

function previewOf(step: Step) {
  const { before, after, rows } = step;
  return {
    id: after.id,
    names: namesOf(after),
    facts: [after.birthDate, after.nationality, after.visa, after.school].filter(Boolean),
    outcome: outcomeOf(step),
    repeated: rows.length > 1,
    /** The rows that match someone by name alone. */
    doubts: rows.filter(({ likeness }) => likeness === 'likely').map(({ index }) => index),
    differences: before ? differences(before, after) : [],
  };
}

export const exchangeOperations = {
  previewImport: operation({
    input: importing,
    permission: 'advise',
    background: true,
    async run({ separate, ...source }, context) {
      const { students, ...file } = await read(source, context);
      const steps = plan(context.store, students, separate);
      const urgency = (row: ReturnType<typeof previewOf>) =>
        row.doubts.length > 0 ? 0 : ['updated', 'added', 'unchanged'].indexOf(row.outcome) + 1;
      const rows = steps.map(previewOf).sort((a, b) => urgency(a) - urgency(b));
      return {
        ...file,
        counts: tally(steps),
        rows: rows.slice(0, PREVIEW_ROWS),
        unlisted: Math.max(0, rows.length - PREVIEW_ROWS),
      };
    },
  }),

  /** Wholly or not at all. The `receipt`, which is sealed and stored nowhere, is what `undoImport` takes. */
  import: operation({
    input: importing,
    permission: 'advise',
    background: true,
    async run({ separate, ...source }, context) {
      const { students, problems } = await read(source, context);
      if (problems[0]) throw new Refusal(problems[0]);
      const contentOf = (each: unknown) => JSON.stringify(applicationSchema.parse(each));
      return context.write((tx) => {
        const steps = plan(tx.store, students, separate);
        const imprints = steps.map(({ before, after, applications }, done) => {
          context.progress(done, steps.length);
          const stored = tx.put(student, after);
          const held = new Set(applications.length > 0 ? applicationsOf(tx, after.id).map(contentOf) : []);
          const added = applications.flatMap((each, age) =>
            held.has(contentOf(each))
              ? []
              : tx.put(application, { ...each, student: after.id, createdAt: tx.now - age }),
          );
          return imprintOf(before, stored, added);
        });
        const receipt: Uint8Array = tx.store.codec.seal(RECEIPT, JSON.stringify(imprints));
        return { ...tally(steps), receipt };
      });
    },
  }),

  /** `kept` counts the students of whom something stays, because they have been worked on since. */
  undoImport: operation({
    input: z.object({ receipt: z.instanceof(Uint8Array<ArrayBufferLike>) }),
    permission: 'advise',
    background: true,
    run: ({ receipt }, { store, write }) =>
      write((tx) => ({
        kept: store.codec.unpack<Imprint[]>(RECEIPT, receipt).filter((imprint) => !takeBack(tx, imprint)).length,
      })),
  }),

  /** Blank, or filled with what is known of one student. */
  intake: operation({
    input: z.object({ student: z.string().optional(), language: languageCode }),
    permission: 'advise',
    background: true,
    async run({ student: id, language }, context): Promise<NamedFile> {
      const { store, languages } = context;
      const [{ intakeSheets }, { writeWorkbook }] = await Promise.all([
        import('./intake.ts'),
        import('../../sheets/write.ts'),
      ]);
      const found = id === undefined ? undefined : store.require(student, id);
      if (found) await recordAccess(context, 'export', student, found.id);
      const words = wordsOf(languages, languages.get(language).code);
      const name = safeFileName(`${found ? nameOf(found) : ''} ${words.intake.title}`, 'xlsx');
      return { name, bytes: await writeWorkbook(intakeSheets(words, found)) };
    },
  }),

  jsonResume: operation({
    input: byId,
    permission: 'advise',
    async run({ id }, context): Promise<NamedFile> {
      const { writeJsonResume } = await import('./json-resume.ts');
      const profile = context.store.require(student, id);
      await recordAccess(context, 'export', student, id);
      const applications = applicationsOf(context, id).map((each) => applicationSchema.parse(each));
      return {
        name: safeFileName(nameOf(profile), 'json'),
        bytes: new TextEncoder().encode(writeJsonResume({ profile, applications })),
      };
    },
  }),
};
