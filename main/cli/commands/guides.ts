import type { Command } from 'commander';
import { cleanText } from '#core/guides/structure.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import type { NamedFile } from '#core/operation.ts';
import type { Terminal } from '../terminal.ts';

export function guidesCommands(program: Command, terminal: Terminal): void {
  const guides = program.command('guides').description('guides to life in Korea');

  guides
    .command('import <file>')
    .description('publish JSON Lines, Markdown or a zip of Markdown; a known slug has the given languages updated')
    .option('--encoding <name>', 'the encoding of the file')
    .option('--lang <code>', 'the language of a Markdown file that does not name its own')
    .action(async (path, { encoding, lang }) => {
      terminal.print(await terminal.call('guides.import', { file: terminal.read(path), encoding, language: lang }));
    });

  guides
    .command('list')
    .description('every published guide')
    .option('--lang <code>', 'the language to read in', LAST_RESORT)
    .option('--sort <order>', 'title, recent or popular', 'title')
    .option('--category <name>')
    .option('--tag <name>')
    .action(async ({ lang, sort, category, tag }) => {
      const cards = await terminal.call('guides.titles', { language: lang, order: sort, category, tag });
      terminal.print(cards.map(({ slug, title, locale }) => ({ slug, title, locale })));
    });

  guides
    .command('show <slug>')
    .description('one guide, as Markdown; counts one view')
    .option('--lang <code>', 'the language to read in', LAST_RESORT)
    .action(async (slug, { lang }) => {
      const shown = await terminal.call('guides.show', { slug, language: lang });
      const t = terminal.host.languages.t(LAST_RESORT, 'guides');
      const notes = [
        shown.fellBack && t('fellBack', { language: shown.locale }),
        shown.outdated && t('outdatedNotice'),
      ];
      const parts = [`# ${shown.title}`, ...notes.map((note) => note && `(${note})`), shown.body];
      terminal.print(shown, cleanText(parts.filter(Boolean).join('\n\n')));
    });

  const save = (out: string, { bytes }: NamedFile) => {
    terminal.write(out, bytes);
    terminal.print({ file: terminal.path(out) }, terminal.path(out));
  };

  guides
    .command('export <file>')
    .description('what is published, as .jsonl, or as Markdown: .md for one guide in one language, else .zip')
    .option('--slug <slug>', 'one guide')
    .option('--lang <code>', 'one language, for Markdown')
    .action(async (out: string, { slug, lang }, command: Command) => {
      if (/\.md$/i.test(out) && !(slug && lang)) command.error('error: a .md file needs --slug and --lang');
      const format = /\.zip$/i.test(out) ? 'zip' : /\.md$/i.test(out) ? 'md' : 'jsonl';
      save(out, await terminal.call('guides.export', { format, slug, language: lang }));
    });

  guides
    .command('print <slug>')
    .description('a PDF, in one language or in two side by side')
    .requiredOption('--out <file>')
    .option('--lang <codes>', 'such as vi or vi,ko', LAST_RESORT)
    .action(async (slug, { out, lang }) => {
      save(out, await terminal.call('guides.print', { slug, languages: lang.split(',') }));
    });

  guides
    .command('coverage')
    .description('each guide in each language: missing, draft, current or outdated')
    .action(async () => {
      const { rows } = await terminal.call('guides.coverage', {
        language: LAST_RESORT,
        limit: Number.MAX_SAFE_INTEGER,
      });
      terminal.print(
        rows.map(({ slug, cells }) => ({
          slug,
          ...Object.fromEntries(cells.map((cell) => [cell.language, cell.state])),
        })),
      );
    });

  guides
    .command('hand-out <file>')
    .description('what a language lacks, as .xlsx or .xliff, for a translator')
    .requiredOption('--lang <code>', 'the language to translate into')
    .option('--slug <slug>', 'one guide')
    .action(async (out: string, { lang, slug }) => {
      const format = /\.(xliff|xlf)$/i.test(out) ? 'xliff' : 'xlsx';
      save(out, await terminal.call('guides.handOut', { language: lang, format, slug }));
    });

  guides
    .command('take-in <file>')
    .description('a translator’s workbook or XLIFF, as drafts')
    .option('--dry-run', 'only say what it holds')
    .option('--encoding <name>', 'the encoding of a text file')
    .action(async (path, { dryRun, encoding }) => {
      const { name, bytes } = terminal.read(path);
      const taken = await terminal.call('guides.takeIn', { name, content: bytes, dryRun, encoding });
      terminal.print(taken, [...taken.drafts, ...taken.gone.map((slug) => ({ slug, title: '(deleted)' }))]);
    });
}
