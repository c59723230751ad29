import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

export const fixture = (name) => join(import.meta.dirname, 'fixtures', name);

export const newFolder = () => mkdtempSync(join(tmpdir(), 'changgu-'));

export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
