// Photos are attachments. A desk fetches each when it is first needed, and keeps its thumbnail and its look.
import { z } from 'zod';
import { refuseLargeFile } from '../limits.ts';
import { type Context, file, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { fetchAttachment } from '../server/membership.ts';
import { listing } from './kinds.ts';
import { printOf } from './likeness.ts';
import { LIMITS } from './listing.ts';

const LARGEST_PHOTO = LIMITS.photoMegabytes * 1024 * 1024;

/** Null where the photo cannot be had now, or is no picture. */
async function thumbnailOf({ desk, store }: Context, hash: string): Promise<Uint8Array | null> {
  // Read past the topics: a thumbnail never changes, so a screen need not ask again when another one is made.
  const kept = store.db.prepare<[string], Uint8Array | null>('SELECT thumbnail FROM listing_photo WHERE hash = ?');
  const known = kept.pluck().get(hash);
  if (known !== undefined) return known;

  const photo = await fetchAttachment(desk, listing, hash);
  if (!photo) return null;
  const { develop } = await import('./darkroom.ts');
  const { thumbnail, look } = await develop(photo).catch((error: unknown) => {
    if (error instanceof Refusal) return { thumbnail: null, look: null };
    throw error;
  });
  await store.write(() => {
    store.sql('INSERT OR IGNORE INTO listing_photo VALUES (?, ?, ?)').run(hash, look, thumbnail);
    // Its look may show that a listing which was screened without it reuses a photo.
    store
      .sql('INSERT OR IGNORE INTO listing_unscreened SELECT row FROM listing_print WHERE print = ?')
      .run(printOf(hash));
  });
  return thumbnail;
}

/** Fetches the photos at the head of the queue, so that they are there, and compared, before a reviewer is. */
export async function developAhead(context: Context): Promise<void> {
  const hashes = context.store.values<string>(
    `SELECT photo.value FROM (SELECT row FROM listing_queue ORDER BY turn LIMIT 200)
     CROSS JOIN listing USING (row), json_each(data, '$.photos') photo
     WHERE photo.value NOT IN (SELECT hash FROM listing_photo) LIMIT 40`,
  );
  for (const hash of hashes) await thumbnailOf(context, hash);
}

async function addPhoto(context: Context, bytes: Uint8Array): Promise<string> {
  const { prepared } = await import('./darkroom.ts');
  const photo = await prepared(bytes);
  const hash = await context.write((tx) => tx.attach(listing, photo));
  await thumbnailOf(context, hash);
  return hash;
}

export const photos = {
  addPhoto: operation({
    input: file,
    permission: 'review',
    run: ({ name, bytes }, context) =>
      bytes.length > LARGEST_PHOTO ? refuseLargeFile(name, LARGEST_PHOTO) : addPhoto(context, bytes),
  }),

  photo: operation({
    input: z.object({ hash: z.string(), size: z.enum(['thumbnail', 'full']) }),
    permission: 'review',
    async run({ hash, size }, context) {
      const thumbnail = await thumbnailOf(context, hash);
      return (size === 'full' && thumbnail && (await fetchAttachment(context.desk, listing, hash))) || thumbnail;
    },
  }),
};
