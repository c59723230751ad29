import { type Command, InvalidArgumentError } from 'commander';
import type { Terminal } from '../terminal.ts';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(text);
}

interface ReserveOptions {
  sku: string;
  key: string;
  quantity?: number;
  from?: string;
  to?: string;
  time?: string;
}

export function reservationsCommands(program: Command, terminal: Terminal): void {
  const stock = program.command('stock').description('what the shop has');

  stock
    .command('set')
    .description('record a count; an unknown SKU becomes a stock item')
    .argument('<sku>')
    .argument('<count>', 'how many there are', wholeNumber)
    .action(async (sku: string, count: number) => {
      await terminal.call('reservations.setStock', { sku, count });
      terminal.print({ sku, count }, `${sku}: ${count}`);
    });

  stock
    .command('list')
    .description('on hand, held and free')
    .action(async () => {
      const items = (await terminal.call('reservations.items')).filter(({ type }) => type === 'stock');
      terminal.print(
        items.map(({ sku, onHand, held, free, otherCount }) => ({
          sku,
          onHand,
          held,
          free,
          recount: otherCount !== null,
        })),
      );
    });

  program
    .command('reserve')
    .description('reserve an item; on a joined desk this is a request until the next sync')
    .requiredOption('--sku <sku>')
    .requiredOption('--key <key>', 'any text of your own; the same key is always the same reservation')
    .option('--quantity <count>', 'how many (default: 1)', wholeNumber)
    .option('--from <day>', 'the first day of a rental, or the day of an appointment')
    .option('--to <day>', 'the last day of a rental')
    .option('--time <HH:mm>', 'the start of an appointment')
    .action(async ({ key, ...line }: ReserveOptions) => {
      const { status } = await terminal.call('reservations.reserve', { key, lines: [line] });
      terminal.print({ key, status }, `${key}: ${status}`);
    });

  program
    .command('reservations')
    .description('holds, appointments and rentals')
    .command('list')
    .description('all of them, oldest first')
    .action(async () => {
      const reservations = await terminal.call('reservations.list');
      terminal.print(
        reservations.map(({ key, lines, status, state, account }) => ({
          key,
          sku: lines[0]?.sku,
          status,
          state,
          toRefund: account.toRefund,
        })),
      );
    });
}
