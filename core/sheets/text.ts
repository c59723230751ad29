import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Refusal } from '../refusal.ts';
import { LIMITS } from './sheet.ts';

const DETECTION = {
  includeEncodings: [
    'utf-8',
    'utf-16',
    'utf-16-le',
    'utf-16-be',
    'utf-32',
    'cp949',
    'gb18030',
    'cp1251',
    'cp1252',
    'cp1258',
  ],
  noMatchEncoding: 'utf-8',
};

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileMegabytes * 2 ** 20) throw new Refusal('sheets.tooLarge', { limit: LIMITS.fileMegabytes });
}

/** The text of any file a person brings: composed (NFC), with no byte-order mark, and with `\n` line ends. */
export function decodeText(bytes: Uint8Array, chosen?: string): { text: string; encoding: string } {
  checkFileSize(bytes.length);
  const encoding = chosen ?? chardet.detect(bytes, DETECTION).encoding ?? 'utf-8';
  const name: string = encoding;
  if (!iconv.encodingExists(name)) throw new Refusal('sheets.unreadable', { encoding });
  const text = iconv.decode(bytes, name);
  if (text.includes('\0') || text.includes('\uFFFD')) throw new Refusal('sheets.unreadable', { encoding });
  return { text: tidyText(text), encoding };
}

export function tidyText(text: string): string {
  return text.replace(/\r\n?/g, '\n').normalize();
}
