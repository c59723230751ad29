import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

export const fixture = (name) => join(import.meta.dirname, 'fixtures', name);

export const newFolder = () => mkdtempSync(join(tmpdir(), 'changgu-'));

export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** The files under a folder that hold a text, in any encoding that the app could have written. */
export function filesHolding(folder, text) {
  const forms = [text, text.normalize('NFD')].flatMap((form) => [Buffer.from(form), Buffer.from(form, 'utf16le')]);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter((entry) => forms.some((form) => readFileSync(join(entry.parentPath, entry.name)).includes(form)))
    .map(({ name }) => name);
}
