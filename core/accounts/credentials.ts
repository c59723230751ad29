// Shared with the window, so that a form refuses what the desk would.
import { z } from 'zod';
import { ROLES } from '../permissions.ts';
import { Refusal } from '../refusal.ts';

export const SHORTEST_PASSWORD = 8;
export const MOST_PEOPLE = 200;

export const personName = z.string().normalize().trim().min(1).max(80);
export const roleList = z.array(z.enum(ROLES)).min(1).max(ROLES.length);
export const secret = z.string().max(1000);

/** A thief with the disk can guess without being slowed, so length is all that protects it. */
export function checkPassword(password: string): void {
  if (password.length < SHORTEST_PASSWORD) throw new Refusal('accounts.shortPassword', { least: SHORTEST_PASSWORD });
}
