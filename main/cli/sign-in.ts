import { Refusal } from '#core/refusal.ts';
import type { Terminal } from './terminal.ts';

/** Signs in to a desk that has accounts. */
export async function signIn(terminal: Terminal): Promise<void> {
  if (!(await terminal.host.requireDesk()).person) throw new Refusal('common.signInFirst');
}
