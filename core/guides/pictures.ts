// An attachment belongs to one kind, whose permissions it shares. So a picture is copied as its text moves on.
import type { Desk } from '../desk.ts';
import { imageSize } from '../pdf/image-size.ts';
import { Refusal } from '../refusal.ts';
import { fetchAttachment } from '../server/membership.ts';
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { draft, guide, IMAGE_IN_MARKDOWN, revision } from './kinds.ts';
import { LIMITS } from './structure.ts';

const EMBEDDED = /\]\(data:image\/\w+;base64,([\w+/=]+)\)/g;

export function findImage(store: Store, hash: string): Uint8Array | undefined {
  return store.attachment(guide, hash) ?? store.attachment(draft, hash) ?? store.attachment(revision, hash);
}

/** Those of the pictures that are on the desk, or that the server gives now. */
export async function fetchImages(desk: Desk, hashes: string[], withUnpublished = false) {
  const kinds: Kind<unknown>[] = withUnpublished ? [guide, draft, revision] : [guide];
  const found = new Map<string, Uint8Array>();
  for (const hash of hashes) {
    let bytes = withUnpublished ? findImage(desk.store, hash) : undefined;
    for (const kind of kinds) bytes ??= await fetchAttachment(desk, kind, hash);
    if (bytes) found.set(hash, bytes);
  }
  return found;
}

export function keepImages(tx: Transaction, kind: Kind<unknown>, hashes: string[]): void {
  for (const hash of new Set(hashes)) {
    const bytes = findImage(tx.store, hash);
    if (bytes) tx.attach(kind, bytes);
  }
}

/** Refuses what is not a JPEG or PNG of a size that a page can use. */
export function checkImage(bytes: Uint8Array): Uint8Array {
  const limit = LIMITS.imageMegabytes;
  if (bytes.length > limit * 2 ** 20) throw new Refusal('guides.imageTooLarge', { limit });
  imageSize(bytes);
  return bytes;
}

export function dataUrlOf(bytes: Uint8Array): string {
  return `data:image/${imageSize(bytes).format};base64,${Buffer.from(bytes).toString('base64')}`;
}

/** Markdown that carries its pictures, for a file. */
export function embedImages(store: Store, markdown: string): string {
  return markdown.replaceAll(IMAGE_IN_MARKDOWN, (whole, hash: string) => {
    const bytes = findImage(store, hash);
    return bytes ? `](${dataUrlOf(bytes)})` : whole;
  });
}

/** The reverse. `keep` stores a picture and gives its hash. */
export function extractImages(markdown: string, keep: (bytes: Uint8Array) => string): string {
  return markdown.replaceAll(
    EMBEDDED,
    (_, base64: string) => `](attachment:${keep(checkImage(Buffer.from(base64, 'base64')))})`,
  );
}
