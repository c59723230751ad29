import type { Command } from 'commander';
import type { Figures } from '#core/counter/pricing/figures.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import type { Terminal } from '../terminal.ts';

const SHOWN = [
  'today',
  'firstBill',
  'monthlyTotal',
  'principal',
  'monthlyInstalment',
  'instalmentFee',
  'total',
] as const;

function summary(figures: Figures, { host: { languages } }: Terminal): string {
  const t = languages.t(LAST_RESORT, 'quote');
  const { won } = languages.formats(LAST_RESORT);
  const line = (label: string, amount: number) => label.padEnd(28) + won(amount).padStart(12);
  const { exit } = figures;
  return [
    ...SHOWN.map((term) => line(t(`terms.${term}`), figures[term])),
    ...(exit ? [line(t('terms.clawback'), exit.clawback), line(t('terms.leaving'), exit.total)] : []),
  ].join('\n');
}

export function counterCommands(program: Command, terminal: Terminal): void {
  program
    .command('quote <file>')
    .description('price the deal in a JSON file; needs no desk')
    .option('--pdf <out>', 'also write the quote sheet')
    .option('--lang <language>', 'the language beside Korean on the sheet', LAST_RESORT)
    .action(async (path: string, { pdf, lang }: { pdf?: string; lang: string }) => {
      const file = terminal.read(path);
      const figures = await terminal.call('counter.price', { file });
      if (pdf) terminal.write(pdf, await terminal.call('counter.priceSheet', { file, language: lang }));
      terminal.print(figures, summary(figures, terminal));
    });
}
