// For Vitest: whatever these make is gone when the test ends.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openDesk } from './desk.ts';
import { newFolder, removeFolder, root } from './scratch.ts';

export function testFolder() {
  const folder = newFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export async function testDesk(options?) {
  const desk = await openDesk(options);
  onTestFinished(() => desk.close());
  return desk;
}

/** Runs the real command line on the desk in `folder`. `json` is its output parsed, when `--json` was passed. */
export function changgu(folder, args, env = {}) {
  const argv = [join(root, 'main/cli/index.ts'), '--data-dir', folder, ...args];
  const options = { env: { ...process.env, CHANGGU_PASSWORD: 'correct horse battery', ...env }, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, argv, options, (error, stdout, stderr) => {
      const json = !error && args.includes('--json') ? JSON.parse(stdout.split('\n')[0]) : undefined;
      resolve({ code: error?.code ?? 0, stdout, stderr, json });
    });
  });
}
