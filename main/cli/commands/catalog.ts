import { type Command, Option } from 'commander';
import { MAIN_SOURCE } from '#core/catalog/offer.ts';
import { Refusal } from '#core/refusal.ts';
import type { Terminal } from '../terminal.ts';

const UNITS = { '1': 1, '1000': 1_000, '10000': 10_000 } as const;

interface ImportOptions {
  dryRun?: boolean;
  encoding?: string;
  unit?: keyof typeof UNITS;
  source: string;
  from?: string;
}

export function catalogCommands(program: Command, terminal: Terminal): void {
  const catalog = program.command('catalog').description('price sheets and the offers on sale');
  const source = () => new Option('--source <name>', 'whose sheet it is, such as a dealer').default(MAIN_SOURCE);

  catalog
    .command('import <file>')
    .description('replace a source’s offers with those of a price sheet')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--encoding <name>', 'the encoding of a text file, such as cp949')
    .addOption(new Option('--unit <won>', 'won per 1, where the sheet does not say').choices(Object.keys(UNITS)))
    .addOption(source())
    .option('--from <day>', 'the day it takes effect, as YYYY-MM-DD (default: today)')
    .action(async (file: string, { dryRun, encoding, unit, source, from }: ImportOptions) => {
      const request = {
        content: terminal.read(file).bytes,
        encoding,
        unit: unit && UNITS[unit],
        source,
        effectiveOn: from,
      };
      const preview = async () => {
        const {
          problems: [problem],
          result,
        } = await terminal.call('catalog.preview', request);
        if (problem || !result) throw new Refusal(problem ?? 'catalog.noOffers');
        return result;
      };
      const { added, changed, withdrawn, unchanged, ignored } = await (dryRun
        ? preview()
        : terminal.call('catalog.import', request));
      const summary = `${added} added, ${changed} changed, ${withdrawn} withdrawn, ${unchanged} unchanged.`;
      const notes = [ignored.length > 0 && `Columns not read: ${ignored.join(', ')}.`, dryRun && 'Nothing was saved.'];
      terminal.print({ added, changed, withdrawn, unchanged, ignored }, [summary, ...notes].filter(Boolean).join(' '));
    });

  catalog
    .command('list')
    .description('the offers on sale today')
    .action(async () => {
      const offers = await terminal.call('catalog.list');
      terminal.print(
        offers.map(({ carrier, model, storage, plan, monthlyFee, signup, price, carrierSubsidy, shopSubsidy }) => {
          return { carrier, model, storage, plan, monthlyFee, signup, price, carrierSubsidy, shopSubsidy };
        }),
      );
    });

  catalog
    .command('undo')
    .description('go back to a source’s previous sheet')
    .addOption(source())
    .action(async ({ source }: { source: string }) => {
      const sheets = await terminal.call('catalog.sheets');
      const last = sheets.find((sheet) => sheet.source === source && ['inForce', 'scheduled'].includes(sheet.state));
      if (!last) throw new Refusal('catalog.nothingToUndo');
      await terminal.call('catalog.undo', { id: last.id });
      terminal.print({ undone: last.effectiveOn }, `The sheet of ${last.effectiveOn} is undone.`);
    });

  catalog
    .command('export <file>')
    .description('save the offers on sale as xlsx')
    .option('--rebates', 'include dealers’ rebates')
    .action(async (file: string, { rebates }: { rebates?: boolean }) => {
      terminal.write(file, await terminal.call('catalog.export', { rebates }));
      terminal.print({ file: terminal.path(file) }, terminal.path(file));
    });
}
