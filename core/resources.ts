import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(import.meta.resolve('#resources/languages')).slice(0, -'languages'.length);

/** The path of something shipped in resources/, whether the code runs as source, built or packaged. */
export function resourcePath(...parts: string[]): string {
  return join(root, ...parts);
}
