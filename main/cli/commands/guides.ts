import type { Command } from 'commander';
import { cleanText } from '#core/guides/structure.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import type { Terminal } from '../terminal.ts';

export function guidesCommands(program: Command, terminal: Terminal): void {
  const guides = program.command('guides').description('guides to life in Korea');

  guides
    .command('import <file>')
    .description('publish JSON Lines or Markdown; a known slug has the given languages updated')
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
}
