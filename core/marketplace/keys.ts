import { createHash } from 'node:crypto';
import { resolveText } from '../language/translated.ts';
import { gist } from './likeness.ts';
import type { Draft } from './listing.ts';

/** For a listing that comes without a key. Two desks that post the same thing, each offline, make one record. */
export function keyOf(
  { seller, title, authored }: Pick<Draft, 'seller' | 'title' | 'authored'>,
  occasion = '',
): string {
  const { value } = resolveText(title, authored);
  const said = [seller, gist(value) || value, occasion].join('\n');
  return `D-${createHash('sha256').update(said).digest('hex').slice(0, 14)}`;
}
