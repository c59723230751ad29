import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE = 12;
const TAG = 16;

export const newKey = (): Uint8Array => randomBytes(32);

let unused = Buffer.alloc(0);

/** Drawn many at a time, since each draw costs a quarter of sealing a record. */
function nextNonce(): Buffer {
  if (unused.length === 0) unused = randomBytes(256 * NONCE);
  const nonce = unused.subarray(0, NONCE);
  unused = unused.subarray(NONCE);
  return nonce;
}

/** Encrypts. `place` names where the result will rest, so that it cannot be moved elsewhere and opened there. */
export function seal(key: Uint8Array, place: string, plain: string | Uint8Array): Buffer {
  const nonce = nextNonce();
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(place));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Throws unless the key and the place are those of `seal`, and no byte has changed. */
export function unseal(key: Uint8Array, place: string, sealed: Uint8Array): Buffer {
  const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE), { authTagLength: TAG });
  decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(-TAG));
  return Buffer.concat([decipher.update(sealed.subarray(NONCE, -TAG)), decipher.final()]);
}
