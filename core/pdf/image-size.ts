import { Refusal } from '../refusal.ts';

const MAX_MEGAPIXELS = 64;

export interface ImageSize {
  format: 'png' | 'jpeg';
  width: number;
  height: number;
}

function readHeader(file: DataView): ImageSize | undefined {
  if (file.byteLength < 24) return undefined;
  if (file.getUint32(0) === 0x89504e47) {
    return { format: 'png', width: file.getUint32(16), height: file.getUint32(20) };
  }
  if (file.getUint16(0) !== 0xffd8) return undefined;
  for (let at = 2; at + 9 <= file.byteLength && file.getUint8(at) === 0xff; at += 2 + file.getUint16(at + 2)) {
    const startsFrame = [0xc0, 0xc1, 0xc2].includes(file.getUint8(at + 1));
    if (startsFrame) return { format: 'jpeg', width: file.getUint16(at + 7), height: file.getUint16(at + 5) };
  }
  return undefined;
}

/** From the header alone, so that an image too large to decode is refused before it is decoded. */
export function imageSize(bytes: Uint8Array): ImageSize {
  const size = readHeader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  if (!size?.width || !size.height) throw new Refusal('pdf.unreadableImage');
  if (size.width * size.height > MAX_MEGAPIXELS * 1e6)
    throw new Refusal('pdf.imageTooLarge', { limit: MAX_MEGAPIXELS });
  return size;
}
