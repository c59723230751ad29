import { Command, CommanderError } from 'commander';
import { failureOf } from '#core/failure.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import { accountsCommands } from './commands/accounts.ts';
import { catalogCommands } from './commands/catalog.ts';
import { counterCommands } from './commands/counter.ts';
import { doctorCommand } from './commands/doctor.ts';
import { guidesCommands } from './commands/guides.ts';
import { marketplaceCommands } from './commands/marketplace.ts';
import { reservationsCommands } from './commands/reservations.ts';
import { searchCommands } from './commands/search.ts';
import { studentsCommands } from './commands/students.ts';
import { syncCommands } from './commands/sync.ts';
import { Terminal } from './terminal.ts';

const COMMANDS = [
  accountsCommands,
  catalogCommands,
  counterCommands,
  reservationsCommands,
  guidesCommands,
  searchCommands,
  marketplaceCommands,
  studentsCommands,
  syncCommands,
  doctorCommand,
];

/** Runs one command, and gives the exit code: 0 when done, 1 for a refusal, 2 for wrong usage. */
export async function runCommand(args: string[]): Promise<number> {
  const program = new Command('changgu')
    .description('With no command, opens the app.')
    .option('--data-dir <folder>', 'the folder of the desk')
    .option('--json', 'print JSON alone')
    .exitOverride();
  const terminal = new Terminal(() => program.opts());
  for (const add of COMMANDS) add(program, terminal);

  try {
    await program.parseAsync(args, { from: 'user' });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const { host } = terminal;
    console.error(host.languages.describe(failureOf(error) ?? host.report(error), LAST_RESORT));
    return 1;
  } finally {
    await terminal.close();
  }
}
