import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import { postgresUrl } from './connection.ts';

const CODE_PREFIX = 'changgu:';

export const LARGEST_INVITATION = 1_000_000;

const invitation = z.object({ name: z.string().default(''), postgres: z.string(), ca: z.string().optional() });

/** What a desk needs to join. Its `postgres` holds the desk's own password. */
export type Invitation = z.output<typeof invitation>;

export const joinFileOf = (invited: Invitation) => `${JSON.stringify(invited, null, 2)}\n`;

export const joinCodeOf = (invited: Invitation) =>
  CODE_PREFIX + Buffer.from(JSON.stringify(invited)).toString('base64url');

/** Reads the text of a join file, or a pasted code, which a messenger may have broken into lines. */
export function readInvitation(text: string): Invitation {
  const given = text.trim();
  try {
    const isCode = given.toLowerCase().startsWith(CODE_PREFIX);
    const json = isCode ? Buffer.from(given.slice(CODE_PREFIX.length), 'base64url').toString() : given;
    const invited = invitation.parse(JSON.parse(json));
    postgresUrl(invited.postgres);
    return invited;
  } catch (cause) {
    throw new Refusal('sync.badInvitation', {}, { cause });
  }
}
