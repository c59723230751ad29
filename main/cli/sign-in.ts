import { Refusal } from '#core/refusal.ts';
import type { Terminal } from './terminal.ts';

/** A secret from the environment, or else from the person at the terminal. It is never an argument: those are public. */
export async function askSecret(variable: string, message: string, { twice = false } = {}): Promise<string> {
  const given = process.env[variable];
  if (given) return given;
  if (!process.stdin.isTTY) throw new Refusal('accounts.secretNeeded', { variable });
  const { default: prompt } = await import('@inquirer/password');
  const ask = (question: string) =>
    prompt({ message: question }, { output: process.stderr }).catch((cause: unknown) => {
      throw new Refusal('common.cancelled', {}, { cause });
    });
  const typed = await ask(message);
  if (twice && typed !== (await ask('Once more'))) throw new Refusal('accounts.passwordsDiffer');
  return typed;
}

/** Signs in as `CHANGGU_USER`, or else as the owner. */
export async function signIn(terminal: Terminal): Promise<void> {
  const password = await askSecret('CHANGGU_PASSWORD', 'Password');
  await terminal.call('accounts.signIn', { name: process.env.CHANGGU_USER, password });
}
