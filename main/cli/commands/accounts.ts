import { type Command, Option } from 'commander';
import { AUDIT_ACTIONS } from '#core/accounts/kinds.ts';
import type { TrailFilter } from '#core/accounts/trail-operations.ts';
import { SUBJECTS } from '#core/accounts/trail-words.ts';
import { dayInSeoul, timeInSeoul } from '#core/calendar.ts';
import { type Role, ROLES } from '#core/permissions.ts';
import { Refusal } from '#core/refusal.ts';
import { isJoined } from '#core/server/membership.ts';
import { askSecret } from '../sign-in.ts';
import type { Terminal } from '../terminal.ts';

const moment = (instant: number) => `${dayInSeoul(instant)} ${timeInSeoul(instant)}`;

const askNewPassword = (variable = 'CHANGGU_PASSWORD') => askSecret(variable, 'New password', { twice: true });
const askRecoveryKey = () => askSecret('CHANGGU_RECOVERY_KEY', 'Recovery key');

function deskCommands(program: Command, terminal: Terminal): void {
  program
    .command('init')
    .description('make an empty desk')
    .requiredOption('--owner <name>', 'the name of its owner')
    .action(async ({ owner }: { owner: string }) => {
      const made = await terminal.call('accounts.createDesk', { name: owner, password: await askNewPassword() });
      terminal.print(made, `Recovery key: ${made.recoveryKey}\nPrint it and keep it away from this computer.`);
    });

  program
    .command('recover')
    .description('set a new password (CHANGGU_PASSWORD) with the recovery key (CHANGGU_RECOVERY_KEY)')
    .action(async () => {
      const recoveryKey = await askRecoveryKey();
      const password = await askNewPassword();
      await terminal.call('accounts.recover', { recoveryKey, password, name: process.env.CHANGGU_USER });
      terminal.print({}, 'The password is set.');
    });

  program
    .command('backup <file>')
    .description('write an encrypted backup, and verify it')
    .action(async (file: string) => {
      const made = await terminal.call('accounts.backUp', { path: terminal.path(file) });
      terminal.print(made, `Backed up to ${made.path}, and verified.`);
    });

  program
    .command('restore <file>')
    .description('bring a desk back into an empty folder, or in place of a damaged one')
    .option('--recovery-key', 'open it with the recovery key (CHANGGU_RECOVERY_KEY), and set a new password')
    .option('--replace', 'set a working desk aside; its owner signs in')
    .action(async (file: string, options: { recoveryKey?: boolean; replace?: boolean }) => {
      const path = terminal.path(file);
      const { needsPassword } = await terminal.call('accounts.inspectBackup', { path });
      const recoveryKey = options.recoveryKey || process.env.CHANGGU_RECOVERY_KEY ? await askRecoveryKey() : undefined;
      const ask = () => (recoveryKey ? askNewPassword() : askSecret('CHANGGU_PASSWORD', 'Password of the backup'));
      const input = { path, recoveryKey, name: process.env.CHANGGU_USER, password: needsPassword ? await ask() : '' };
      const done = await terminal.call(options.replace ? 'accounts.restoreOver' : 'accounts.restore', input);
      const aside = done.setAside ? `\nThe desk that was here is in ${done.setAside}.` : '';
      terminal.print(done, `Restored the desk as it was on ${moment(done.madeAt)}.${aside}`);
    });
}

function peopleCommands(program: Command, terminal: Terminal): void {
  const people = program.command('people').description('who works at this desk');
  const rolesOption = ['--roles <roles>', ROLES.join(','), (list: string) => list.split(',') as Role[]] as const;
  const idOf = async (name: string) => {
    const found = (await terminal.call('accounts.people')).find((each) => each.name === name.normalize());
    if (!found) throw new Refusal('accounts.unknownName');
    return found.id;
  };

  people.command('list').action(async () => terminal.print(await terminal.call('accounts.people')));

  people
    .command('add <name>')
    .description('add a person, whose password is CHANGGU_NEW_PASSWORD')
    .requiredOption(...rolesOption)
    .action(async (name: string, { roles }: { roles: Role[] }) => {
      const password = await askNewPassword('CHANGGU_NEW_PASSWORD');
      terminal.print(await terminal.call('accounts.addPerson', { name, roles, password }));
    });

  people
    .command('set <name>')
    .description('change a person’s roles, or disable them')
    .option(...rolesOption)
    .option('--disabled')
    .option('--no-disabled')
    .action(async (name: string, changes: { roles?: Role[]; disabled?: boolean }) => {
      terminal.print(await terminal.call('accounts.changePerson', { id: await idOf(name), ...changes }));
    });

  people
    .command('password <name>')
    .description('set a person’s password to CHANGGU_NEW_PASSWORD')
    .action(async (name: string) => {
      const id = await idOf(name);
      await terminal.call('accounts.resetPassword', { id, password: await askNewPassword('CHANGGU_NEW_PASSWORD') });
      terminal.print({}, 'The password is set.');
    });
}

function privacyCommands(program: Command, terminal: Terminal): void {
  program
    .command('audit')
    .description('show the latest of the audit trail, or export all of it')
    .option('--from <day>')
    .option('--to <day>')
    .addOption(new Option('--action <action>').choices(AUDIT_ACTIONS))
    .addOption(new Option('--subject <subject>').choices(SUBJECTS))
    .option('--record <id>')
    .option('--out <file>', 'write CSV')
    .action(async ({ out, ...filter }: TrailFilter & { out?: string }) => {
      if (out) {
        terminal.write(out, (await terminal.call('accounts.exportTrail', filter)).bytes);
        return terminal.print({ path: terminal.path(out) }, `Wrote ${out}.`);
      }
      const trail = await terminal.call('accounts.trail', filter);
      const rows = trail.map(({ at, name, person, action, kind, count }) => {
        return { at: moment(at), who: name ?? person, action, kind, count };
      });
      terminal.print(trail, rows);
    });

  const privacy = program.command('privacy').description('the personal data of customers and students');
  privacy
    .command('find <name>')
    .action(async (name: string) => terminal.print(await terminal.call('accounts.findPeople', { name })));
  privacy
    .command('export <kind> <id> <file>')
    .description('write all that is held on a person, as a zip')
    .action(async (kind: string, id: string, file: string) => {
      terminal.write(file, (await terminal.call('accounts.exportPerson', { kind, id })).bytes);
      terminal.print({ path: terminal.path(file) }, `Wrote ${file}.`);
    });
  privacy
    .command('erase <kind> <id>')
    .description('erase a person everywhere, for good')
    .action(async (kind: string, id: string) => {
      await terminal.call('accounts.erase', { kind, id });
      terminal.print({ erased: 1 });
    });
  privacy
    .command('retention')
    .description('erase the customers whose time is up, as the app does every hour')
    .action(async () => {
      // Another desk may have served the same customer since.
      if (isJoined((await terminal.host.requireDesk()).store)) await terminal.call('sync.now', {});
      terminal.print(await terminal.call('accounts.applyRetention'));
    });
}

export function accountsCommands(program: Command, terminal: Terminal): void {
  for (const add of [deskCommands, peopleCommands, privacyCommands]) add(program, terminal);
}
