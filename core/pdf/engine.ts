// The way into the engine for operations: light to import, and it loads the rest on first use.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';
import { resourcePath } from '../resources.ts';
import type { PdfDocument } from './document.ts';

/** Raise it with any change that gives other bytes for the same document: cached files are found by it. */
const ENGINE_VERSION = 1;

/** The font files that installed languages bring. The window can use other formats, but only TrueType is embedded. */
export function packFonts(languages: Languages): string[] {
  const pathsOf = ({ code, fonts }: Language) =>
    fonts.flatMap(({ regular, bold }) => [regular, bold]).map((file) => join(languages.folderOf(code)!, file));
  return languages
    .list()
    .flatMap(pathsOf)
    .filter((path) => /\.ttf$/i.test(path));
}

/** Call it from a background operation: the first document takes a few hundred milliseconds. */
export async function makePdf(document: PdfDocument, languages: Languages): Promise<Uint8Array> {
  const { renderPdf } = await import('./render.ts');
  return renderPdf(document, packFonts(languages));
}

/** A font starts with the length and checksum of each of its tables, which is enough to tell it from any other. */
function tableDirectory(path: string): Buffer {
  const start = Buffer.alloc(512);
  const file = openSync(path, 'r');
  readSync(file, start);
  closeSync(file);
  return start;
}

const sha256 = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex');

/** Gives the hash of a document together with the fonts and the engine. Equal hashes mean equal PDFs. */
export function fingerprinter(added: string[]): (document: PdfDocument) => string {
  const bundled = readdirSync(resourcePath('fonts')).filter((name) => name.endsWith('.ttf'));
  const fonts = sha256(
    Buffer.concat([...bundled.sort().map((name) => resourcePath('fonts', name)), ...added].map(tableDirectory)),
  );
  // The replacer is given a Buffer only after it has been spelt out as JSON, so pictures are caught by their block.
  const hashPictures = (_: string, value: { bytes?: unknown } | null) =>
    value?.bytes instanceof Uint8Array ? { ...value, bytes: sha256(value.bytes) } : value;
  return (document) => sha256(JSON.stringify([ENGINE_VERSION, fonts, document], hashPictures));
}
