// A backup file is: the signature, where the body ends (6 bytes), the body (the desk's database, compressed and
// encrypted), and lines of JSON. The first line is the label. Each later one is an erasure made since.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { appendFile, open } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { wrappedKey } from '../keys.ts';
import { type Erasure, erasure } from '../kinds.ts';
import type { Keyring } from '../staff.ts';

export const BACKUP_EXTENSION = 'changgu';

const SIGNATURE = Buffer.from('Changgu backup 1\n');
const OFFSET_BYTES = 6;
const BODY_START = SIGNATURE.length + OFFSET_BYTES;
const LONGEST_TAIL = 64 * 1024 * 1024;
const CIPHER = 'aes-256-gcm';
const CHUNK = { highWaterMark: 1 << 20, chunkSize: 1 << 20 };

/** Before a migration nobody has signed in. The body is then only checked; personal fields are sealed within it. */
const NO_KEY = Buffer.alloc(32);

const login = z.object({ id: z.string(), nameHash: z.string(), isOwner: z.boolean(), key: wrappedKey });
const label = z.object({
  madeAt: z.number(),
  keyring: z.object({ desk: z.string(), logins: z.array(login), recovery: wrappedKey.nullable() }),
  isSealed: z.boolean(),
  nonce: z.base64().length(16),
  tag: z.base64().length(24),
});

export type Backup = z.output<typeof label> & { path: string; bodyEnd: number; markers: Erasure[] };

function parseLine<Value>(schema: z.ZodType<Value>, line = ''): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** A line that a power cut left unfinished is passed over. */
export const markersIn = (lines: string[]) => lines.flatMap((line) => parseLine(erasure.schema, line) ?? []);

/** Adds those of the markers that a file does not have yet. */
export async function appendMarkers(path: string, present: readonly Erasure[], markers: readonly Erasure[]) {
  const lineOf = ({ kind, record }: Erasure) => `\n${JSON.stringify({ kind, record })}`;
  const missing = new Set(markers.map(lineOf)).difference(new Set(present.map(lineOf)));
  if (missing.size > 0) await appendFile(path, [...missing].join(''), { flush: true });
}

export async function packBackup(database: string, path: string, madeAt: number, keyring: Keyring, key?: Uint8Array) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key ?? NO_KEY, nonce);
  const body = createWriteStream(path, { start: BODY_START, mode: 0o600 });
  await pipeline(createReadStream(database, CHUNK), createGzip({ ...CHUNK, level: 1 }), cipher, body);

  const bodyEnd = BODY_START + body.bytesWritten;
  const head = Buffer.concat([SIGNATURE], BODY_START);
  head.writeUIntBE(bodyEnd, SIGNATURE.length, OFFSET_BYTES);
  const proof = { nonce: nonce.toString('base64'), tag: cipher.getAuthTag().toString('base64') };
  const file = await open(path, 'r+');
  try {
    await file.write(head, 0, head.length, 0);
    await file.write(JSON.stringify({ madeAt, keyring, isSealed: key !== undefined, ...proof }), bodyEnd);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Reads all but the body, which needs no key. */
export async function readBackup(path: string): Promise<Backup> {
  const file = await open(path);
  try {
    const { buffer: head } = await file.read(Buffer.alloc(BODY_START));
    if (!head.subarray(0, SIGNATURE.length).equals(SIGNATURE)) throw new Refusal('accounts.notABackup');
    const bodyEnd = head.readUIntBE(SIGNATURE.length, OFFSET_BYTES);
    const tail = await text(file.createReadStream({ start: bodyEnd, end: bodyEnd + LONGEST_TAIL, autoClose: false }));
    const [first, ...rest] = tail.split('\n');
    const found = parseLine(label, first);
    if (!found || bodyEnd <= BODY_START) throw new Refusal('accounts.backupDamaged');
    return { ...found, path, bodyEnd, markers: markersIn(rest) };
  } finally {
    await file.close();
  }
}

/** Writes out the database. It is refused if one bit of the body has changed, so discard `target` then. */
export async function unpackBackup(backup: Backup, key: Uint8Array | undefined, target: Writable): Promise<void> {
  const { path, bodyEnd, isSealed, nonce, tag } = backup;
  const decipher = createDecipheriv(CIPHER, (isSealed && key) || NO_KEY, Buffer.from(nonce, 'base64'));
  decipher.setAuthTag(Buffer.from(tag, 'base64'));
  const body = createReadStream(path, { ...CHUNK, start: BODY_START, end: bodyEnd - 1 });
  await pipeline(body, decipher, createGunzip(CHUNK), target).catch((cause: NodeJS.ErrnoException) => {
    throw cause.syscall ? cause : new Refusal('accounts.backupDamaged', {}, { cause });
  });
}
