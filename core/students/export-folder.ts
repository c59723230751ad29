import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { NamedFile } from '../operation.ts';

/** A folder that a class is exported to. Nothing in it is replaced, and no file is ever seen half written. */
export class ExportFolder {
  readonly #path: string;
  /** In lower case, as Windows and macOS compare names. */
  readonly #taken = new Set<string>();

  constructor(path: string) {
    this.#path = path;
  }

  get count(): number {
    return this.#taken.size;
  }

  /** A namesake or an older version gets a number. The same bytes under the same name are left, so a job can resume. */
  async add({ name, bytes }: NamedFile): Promise<void> {
    if (this.count === 0) await mkdir(this.#path, { recursive: true });
    const { name: stem, ext } = parse(name);
    for (let copy = 1; ; copy++) {
      const candidate = copy === 1 ? name : `${stem} (${copy})${ext}`;
      const path = join(this.#path, candidate);
      if (this.#taken.has(candidate.toLowerCase())) continue;
      if (!existsSync(path)) {
        await writeFile(`${path}.part`, bytes);
        await rename(`${path}.part`, path);
      } else if (!(await readFile(path)).equals(bytes)) {
        continue;
      }
      this.#taken.add(candidate.toLowerCase());
      return;
    }
  }
}
