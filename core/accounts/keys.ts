// The desk's one key rests only wrapped: once under each password, and once under the recovery key.
import { randomBytes, randomInt, scrypt } from 'node:crypto';
import { z } from 'zod';
import { seal, unseal } from '../store/seal.ts';

/** 64 MB and about a third of a second for each guess. Each wrapped key records its cost, so this can rise. */
const COST = { N: 2 ** 16, r: 8, p: 2 } as const;
const PLACE = 'desk key';

export const wrappedKey = z.object({
  cost: z.object({
    N: z.literal([2 ** 16, 2 ** 17, 2 ** 18]),
    r: z.literal(8),
    p: z.int().min(1).max(8),
  }),
  salt: z.string(),
  sealed: z.string(),
});
export type WrappedKey = z.output<typeof wrappedKey>;

function stretch(secret: string, { salt, cost }: Omit<WrappedKey, 'sealed'>): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards differ in how they compose Hangul and accents.
    scrypt(secret.normalize('NFKC'), salt, 32, { ...cost, maxmem: 2 ** 29 }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export type Wrapper = (key: Uint8Array) => WrappedKey;

/** Does the slow part now, so that the wrapping itself can happen inside a transaction. */
export async function wrapperOf(secret: string): Promise<Wrapper> {
  const recipe = { cost: COST, salt: randomBytes(16).toString('base64') };
  const outer = await stretch(secret, recipe);
  return (key) => ({ ...recipe, sealed: seal(outer, PLACE, key).toString('base64') });
}

/** The desk's key, or undefined if the secret is wrong. */
export async function unwrap(wrapped: WrappedKey, secret: string): Promise<Uint8Array | undefined> {
  const outer = await stretch(secret, wrapped);
  try {
    return unseal(outer, PLACE, Buffer.from(wrapped.sealed, 'base64'));
  } catch {
    return undefined;
  }
}

/** Crockford's base 32, which leaves out the letters that read as digits. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** 140 random bits, in groups of four characters. */
export function newRecoveryKey(): string {
  const group = () => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return Array.from({ length: 7 }, group).join('-');
}

/** The secret in a recovery key, however it was copied from the paper. */
export function recoverySecret(typed: string): string {
  return typed.normalize('NFKC').toUpperCase().replaceAll('O', '0').replaceAll(/[IL]/g, '1').replaceAll(/\W/g, '');
}
