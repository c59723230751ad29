import type { Command } from 'commander';
import type { Terminal } from '../terminal.ts';

export function marketplaceCommands(program: Command, terminal: Terminal): void {
  const listings = program.command('listings').description('the marketplace');

  listings
    .command('import <file>')
    .description('add listings from CSV, xlsx or JSON Lines, to be reviewed')
    .option('--encoding <name>', 'the encoding of a text file, such as CP949')
    .action(async (path: string, { encoding }: { encoding?: string }) => {
      const { name, bytes } = terminal.read(path);
      const source = { name, content: bytes, encoding };
      const { added, updated, unchanged, skipped } = await terminal.call('marketplace.import', { source });
      terminal.print({ added, updated, unchanged, skipped });
    });

  listings
    .command('queue')
    .description('what waits for review, riskiest and oldest first')
    .option('--lang <code>', 'the language of the titles')
    .action(async ({ lang }: { lang?: string }) => {
      terminal.print(await terminal.call('marketplace.wholeQueue', { language: lang }));
    });
}
