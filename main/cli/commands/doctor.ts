import type { Command } from 'commander';
import { LAST_RESORT } from '#core/language/language.ts';
import { isJoined } from '#core/server/membership.ts';
import { signIn } from '../sign-in.ts';
import type { Terminal } from '../terminal.ts';

export function doctorCommand(program: Command, terminal: Terminal): void {
  program
    .command('doctor')
    .description('check the database, disk, clock, fonts, backups and servers')
    .option('--report <file>', 'also save a report, which holds no personal data')
    .action(async (options: { report?: string }) => {
      const { host } = terminal;
      // A desk that does not open is one of the findings. Only the servers' credentials need a password.
      const desk = await host.open().catch(() => undefined);
      if (desk && !desk.person && isJoined(desk.store)) await signIn(terminal);

      const { findings, report } = await terminal.call('desk.doctor');
      if (options.report) terminal.write(options.report, report);
      const rows = findings.map(({ check, state, problem }) => {
        return { check, state, advice: problem ? host.languages.describe(problem, LAST_RESORT) : null };
      });
      terminal.print(rows);
      if (findings.some(({ problem }) => problem)) process.exitCode = 1;
    });
}
