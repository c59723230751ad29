// Decoding and resizing happen on the library's own threads, so none of this holds up the app.
import { type ResizeOptions, Transformer } from '@napi-rs/image';
import { imageSize, PRINTABLE } from '../pdf/image-size.ts';
import { Refusal } from '../refusal.ts';

const LONGEST_SIDE = 1600;
const THUMBNAIL_SIDE = 480;
const [FILL, INSIDE] = [1, 2] as ResizeOptions['fit'][];
/** A picture with fewer edges than this is nearly blank, and would resemble every other blank one. */
const LEAST_DETAIL = 8;

/** Upright, no larger than `side`, and without the camera's notes on where it was taken. */
async function shrunk(photo: Uint8Array, side: number, quality: number): Promise<Uint8Array> {
  try {
    const { width, height } = imageSize(photo, [...PRINTABLE, 'webp']);
    const image = new Transformer(photo).rotate();
    if (Math.max(width, height) > side) image.resize({ width: side, height: side, fit: INSIDE });
    return await image.jpeg(quality);
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal('pdf.unreadableImage', {}, { cause });
  }
}

export const prepared = (photo: Uint8Array) => shrunk(photo, LONGEST_SIDE, 85);

/** Whether each cell of a 9 × 8 grid is brighter than the next: the same after resizing, recompression or a filter. */
async function lookOf(jpeg: Uint8Array): Promise<string | null> {
  const grey = await new Transformer(jpeg).resize({ width: 9, height: 8, fit: FILL }).grayscale().rawPixels();
  const bits = Array.from({ length: 64 }, (_, bit) => bit + (bit >> 3)).map((at) =>
    Number(grey[at]! > grey[at + 1]! + 1),
  );
  if (bits.filter(Boolean).length < LEAST_DETAIL) return null;
  return BigInt(`0b${bits.join('')}`)
    .toString(16)
    .padStart(16, '0');
}

export async function develop(photo: Uint8Array): Promise<{ thumbnail: Uint8Array; look: string | null }> {
  const thumbnail = await shrunk(photo, THUMBNAIL_SIDE, 78);
  return { thumbnail, look: await lookOf(thumbnail) };
}
