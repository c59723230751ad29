import { imageDimensionsFromData, type ImageType } from 'image-dimensions';
import { Refusal } from '../refusal.ts';

const MAX_MEGAPIXELS = 64;

/** What a PDF can hold. */
export const PRINTABLE: readonly ImageType[] = ['jpeg', 'png'];

/** From the header alone, so that an image too large to decode is refused before it is decoded. */
export function imageSize(bytes: Uint8Array, formats = PRINTABLE) {
  const { type, width, height } = imageDimensionsFromData(bytes) ?? {};
  if (!type || !width || !height || !formats.includes(type)) throw new Refusal('pdf.unreadableImage');
  if (width * height > MAX_MEGAPIXELS * 1e6) throw new Refusal('pdf.imageTooLarge', { limit: MAX_MEGAPIXELS });
  return { format: type, width, height };
}
