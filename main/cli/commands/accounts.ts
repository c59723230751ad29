import type { Command } from 'commander';
import { askSecret } from '../sign-in.ts';
import type { Terminal } from '../terminal.ts';

export function accountsCommands(program: Command, terminal: Terminal): void {
  program
    .command('init')
    .description('make an empty desk')
    .requiredOption('--owner <name>', 'the name of its owner')
    .action(async ({ owner }: { owner: string }) => {
      const password = await askSecret('CHANGGU_PASSWORD', 'New password', { twice: true });
      const made = await terminal.call('accounts.createDesk', { name: owner, password });
      terminal.print(made, `Recovery key: ${made.recoveryKey}\nPrint it and keep it away from this computer.`);
    });
}
