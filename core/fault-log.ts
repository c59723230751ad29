import { appendFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';

const LARGEST = 1_000_000;

export const faultLogIn = (folder: string) => join(folder, 'faults.log');

/** Records where the program failed. A message may quote what a user typed, so only the type and the stack are kept. */
export async function logFault(folder: string, error: unknown, instant: number): Promise<void> {
  const { name = 'Error', code = '', stack = '' } = (error ?? {}) as NodeJS.ErrnoException;
  const frames = stack.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  const file = faultLogIn(folder);
  await appendFile(file, `${new Date(instant).toISOString()} ${name} ${code}\n${frames.join('\n')}\n`);
  if ((await stat(file)).size > LARGEST) await rename(file, `${file}.old`);
}
