import { Refusal } from '../refusal.ts';

const MAX_MEGAPIXELS = 64;

export interface ImageSize {
  format: 'png' | 'jpeg';
  width: number;
  height: number;
}

function readHeader(file: Buffer): ImageSize | undefined {
  if (file.length < 24) return undefined;
  if (file.toString('latin1', 1, 4) === 'PNG') {
    return { format: 'png', width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
  }
  if (file.readUInt16BE(0) !== 0xffd8) return undefined;
  for (let at = 2; at + 9 <= file.length && file[at] === 0xff; at += 2 + file.readUInt16BE(at + 2)) {
    const startsFrame = file[at + 1]! >= 0xc0 && file[at + 1]! <= 0xc2;
    if (startsFrame) return { format: 'jpeg', width: file.readUInt16BE(at + 7), height: file.readUInt16BE(at + 5) };
  }
  return undefined;
}

/** From the header alone, so that an image too large to decode is refused before it is decoded. */
export function imageSize(bytes: Uint8Array): ImageSize {
  const size = readHeader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (!size?.width || !size.height) throw new Refusal('pdf.unreadableImage');
  if (size.width * size.height > MAX_MEGAPIXELS * 1e6)
    throw new Refusal('pdf.imageTooLarge', { limit: MAX_MEGAPIXELS });
  return size;
}
