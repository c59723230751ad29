import { closeSync, existsSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { LAST_RESORT } from '#core/language/language.ts';
import { decodeText } from '#core/sheets/text.ts';
import { DESK_AREAS, type DeskArea } from '#core/store/kind.ts';
import type { Status } from '#core/sync/status.ts';
import type { Terminal } from '../terminal.ts';

interface ServerOptions {
  postgres: string;
  ca?: string;
}

function areasIn(list: string): DeskArea[] {
  const areas = list.split(',').flatMap((name) => name.trim().toLowerCase() || []);
  const unknown = areas.find((name) => !DESK_AREAS.includes(name as DeskArea));
  if (unknown) throw new InvalidArgumentError(`"${unknown}" is not one of ${DESK_AREAS.join(', ')}.`);
  return areas as DeskArea[];
}

const areasOption = () =>
  new Option('--areas <list>', `of ${DESK_AREAS.join(', ')}`).argParser(areasIn).makeOptionMandatory();

function serverCommands(program: Command, terminal: Terminal): void {
  const server = program.command('server').description('administer the shared server, as the owner of its database');
  const command = (usage: string, description: string) =>
    server
      .command(usage)
      .description(description)
      .addOption(new Option('--postgres <url>', "the owner's URL").env('CHANGGU_POSTGRES').makeOptionMandatory())
      .option('--ca <file>', "the authority that signed the server's certificate, where it is not a public one");
  const addressOf = ({ postgres, ca }: ServerOptions) => ({
    postgres,
    ca: ca && new TextDecoder().decode(terminal.read(ca).bytes),
  });

  command('setup', 'create or migrate the schema; safe to repeat')
    .option('--redis <url>', 'where desks count views and likes')
    .action(async (options: ServerOptions & { redis?: string }) => {
      await terminal.call('sync.setUpServer', { ...addressOf(options), redis: options.redis });
      terminal.print({ ready: true }, 'The server is ready. Add a desk with "changgu server add-desk".');
    });

  command('add-desk <name>', 'make a role for a desk, and its join file')
    .addOption(areasOption())
    .option('--out <file>', 'the join file; without it, a code to paste is printed')
    .action(async (name: string, { areas, out, ...options }: ServerOptions & { areas: DeskArea[]; out?: string }) => {
      // The password is shown once, so the file must be writable before the role is made.
      const path = out && terminal.path(out);
      const isNew = path && !existsSync(path);
      if (path) closeSync(openSync(path, 'a', 0o600));
      const desk = await terminal.call('sync.addDesk', { ...addressOf(options), name, areas }).catch((error) => {
        if (isNew) rmSync(path);
        throw error;
      });
      if (!path) return terminal.print({ name, areas, code: desk.code }, desk.code);
      writeFileSync(path, desk.file);
      terminal.print(
        { name, areas, file: path },
        `Wrote ${out}. It holds the desk's password: delete it after joining.`,
      );
    });

  command('add-site <name>', "make a role for one of the organisation's websites").action(
    async (name: string, options: ServerOptions) => {
      const site = await terminal.call('sync.addSite', { ...addressOf(options), name });
      terminal.print(site, site.postgres);
    },
  );

  command('set-areas <name>', 'change the areas of a desk')
    .addOption(areasOption())
    .action(async (name: string, { areas, ...options }: ServerOptions & { areas: DeskArea[] }) => {
      await terminal.call('sync.setAreas', { ...addressOf(options), name, areas });
      terminal.print({ name, areas }, `${name} now has: ${areas.join(', ') || 'no area'}.`);
    });

  command('revoke-desk <name>', 'cut a desk or a website off at once')
    .alias('revoke-site')
    .action(async (name: string, options: ServerOptions) => {
      await terminal.call('sync.revoke', { ...addressOf(options), name });
      terminal.print({ name, revoked: true }, `${name} is revoked.`);
    });

  command('list', 'list the desks and websites').action(async (options: ServerOptions) => {
    terminal.print(await terminal.call('sync.members', addressOf(options)));
  });
}

export function syncCommands(program: Command, terminal: Terminal): void {
  serverCommands(program, terminal);

  function printStatus(status: Status, done: object = {}, heading = ''): void {
    const { pending, refused, conflicts, server, problem, serverLoss } = status;
    const lines = [
      heading,
      `Server: ${server}. Pending: ${pending}. Refused: ${refused}. Conflicts: ${conflicts}.`,
      problem && terminal.host.languages.describe(problem, LAST_RESORT),
      refused + conflicts > 0 && 'Refused entries and conflicts wait for a person on the Sync page.',
    ];
    terminal.print({ ...status, ...done }, lines.filter(Boolean).join('\n'));
    if (serverLoss) {
      console.error(
        `The server was restored, replaced or emptied, and had lost ${serverLoss.records} of this desk's records. ` +
          'The desk kept them and offered them back.',
      );
    }
  }

  program
    .command('join <file>')
    .description('join the shared server with a join file or a code')
    .action(async (given: string) => {
      const invitation = /^changgu:/i.test(given) ? given : decodeText(terminal.read(given).bytes).text;
      const { name, pushed, pulled } = await terminal.call('sync.join', { invitation });
      const heading = `Joined as ${name}. Sent ${pushed}, received ${pulled}.`;
      printStatus(await terminal.call('sync.status'), { pushed, pulled }, heading);
    });

  program
    .command('sync')
    .description('push, flush counters and pull until caught up')
    .action(async () => {
      const moved = await terminal.call('sync.now');
      printStatus(await terminal.call('sync.status'), moved, `Sent ${moved.pushed}, received ${moved.pulled}.`);
    });

  program
    .command('status')
    .description('show what is pending, refused or in conflict, and whether the server answers')
    .action(async () => printStatus(await terminal.call('sync.probe')));

  program
    .command('reconcile')
    .description('compare the desk with the server, and its indexes with its records')
    .option('--repair', 'put right what differs')
    .option('--rebuild', 'repair, and build every index anew; pending work is kept')
    .action(async ({ repair, rebuild }: { repair?: boolean; rebuild?: boolean }) => {
      const report = await terminal.call('sync.reconcile', { mode: rebuild ? 'rebuild' : repair ? 'repair' : 'check' });
      const { languages } = terminal.host;
      const lines = [
        `Drift: ${report.drift}${report.repaired > 0 ? ', repaired' : ''}.`,
        ...report.findings.map(({ kind, index, drift }) => `  ${kind}${index ? ` (${index})` : ''}: ${drift}`),
        ...report.unreadable.map(
          ({ kind, record, reason }) => `Not taken: ${kind} ${record}. ${languages.describe(reason, LAST_RESORT)}`,
        ),
        ...(report.oldestPendingAge ? [`Oldest pending entry: ${Math.round(report.oldestPendingAge / 1000)} s.`] : []),
      ];
      terminal.print(report, lines.join('\n'));
    });
}
