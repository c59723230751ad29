import { type Command, Option } from 'commander';
import { LAST_RESORT } from '#core/language/language.ts';
import { Refusal } from '#core/refusal.ts';
import { DAY_ORDERS, type SheetAnswers } from '#core/sheets/sheet.ts';
import {
  DOCUMENT_LANGUAGES,
  type DocumentLanguage,
  type Part,
  PARTS,
  type TemplateName,
  TEMPLATES,
} from '#core/students/application.ts';
import type { Terminal } from '../terminal.ts';

const templateOption = () => new Option('--template <name>', 'the layout of the résumé').choices(TEMPLATES);

export function studentsCommands(program: Command, terminal: Terminal): void {
  const sourceOf = (path: string, { encoding, dayOrder }: SheetAnswers) => {
    const { name, bytes } = terminal.read(path);
    return { name, content: bytes, encoding, dayOrder };
  };
  const students = program.command('students').description('the students whom this desk advises');

  students
    .command('import <file>')
    .description('add or update students from a JSON Resume, a class list or an intake workbook')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--encoding <name>', 'the encoding of a text file')
    .addOption(new Option('--day-order <order>', 'how to read a date such as 01/02/2004').choices(DAY_ORDERS))
    .action(async (path: string, options: SheetAnswers & { dryRun?: boolean }) => {
      const source = sourceOf(path, options);
      if (!options.dryRun) {
        const { receipt: _receipt, ...counts } = await terminal.call('students.import', source);
        return terminal.print(counts);
      }
      const { counts, problems } = await terminal.call('students.previewImport', source);
      if (problems[0]) throw new Refusal(problems[0]);
      terminal.print(counts);
    });

  students
    .command('list [query]')
    .description('list the students, or search them')
    .option('--expiring', 'only those whose visa or TOPIK score is about to expire')
    .action(async (query: string | undefined, { expiring }: { expiring?: boolean }) => {
      const { rows } = await terminal.call('students.list', { query, expiring });
      terminal.print(
        rows,
        rows.map(({ name, visa, visaExpiry, school, advisor, status }) => ({
          name,
          visa,
          visaExpiry,
          school,
          advisor,
          status,
        })),
      );
    });

  students
    .command('export <folder>')
    .description("save each student's newest documents as a PDF")
    .option('--class <name>', 'only this class')
    .addOption(templateOption())
    .action(async (folder: string, options: { class?: string; template?: TemplateName }) => {
      const ids = await terminal.call('students.ids', { facets: options.class ? { group: options.class } : {} });
      const result = await terminal.call('students.exportClass', {
        students: ids,
        folder: terminal.path(folder),
        template: options.template,
      });
      terminal.print(result, [{ saved: result.saved, failed: result.failed.length }]);
      for (const { name, failure } of result.failed)
        console.error(`${name}: ${terminal.host.languages.describe(failure, LAST_RESORT)}`);
      if (result.failed.length > 0) process.exitCode = 1;
    });

  students
    .command('intake')
    .description('write a blank workbook for a student to fill in')
    .requiredOption('--lang <code>', "the student's language")
    .requiredOption('--out <file>', 'the xlsx file to write')
    .action(async ({ lang, out }: { lang: string; out: string }) => {
      terminal.write(out, (await terminal.call('students.intake', { language: lang })).bytes);
      terminal.print({ file: terminal.path(out) }, terminal.path(out));
    });

  program
    .command('resume <file>')
    .description('turn a JSON Resume into a PDF; needs no desk')
    .requiredOption('--out <file>', 'the PDF to write')
    .addOption(templateOption())
    .addOption(new Option('--lang <code>', 'the language of the headings').choices(DOCUMENT_LANGUAGES))
    .addOption(new Option('--part <name>', 'the résumé, one essay, or all').choices(PARTS))
    .option('--encoding <name>', 'the encoding of the file')
    .action(
      async (
        path: string,
        options: SheetAnswers & { out: string; template?: TemplateName; lang?: DocumentLanguage; part?: Part },
      ) => {
        const { out, template, lang, part } = options;
        const { bytes, findings } = await terminal.call('students.render', {
          source: sourceOf(path, options),
          template,
          language: lang,
          part,
        });
        terminal.write(out, bytes);
        terminal.print({ file: terminal.path(out), findings }, terminal.path(out));
      },
    );
}
