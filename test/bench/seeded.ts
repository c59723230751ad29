// Desks filled by every area's workload. Each size is seeded afresh once a run, and each benchmark takes a copy.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rowsFile, scale } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { newFolder } from '#test/support/scratch.ts';

export const SIZES = { small: 0.1, usual: 1, large: 10 };

// In alphabetical order, which puts the catalogue before the quotes that name its offers.
const files = readdirSync(join(import.meta.dirname, 'workloads')).sort();
export const workloads = await Promise.all(files.map((file) => import(`./workloads/${file}`)));

/** A folder that holds a desk of that size, for the caller to use and remove. */
export async function seededFolder(size) {
  const seeded = join(dirname(rowsFile), size);
  if (!existsSync(seeded)) {
    const desk = await openDesk({ folder: seeded });
    for (const { seed } of workloads) await seed(desk, SIZES[size] * scale);
    await desk.close();
  }
  const folder = newFolder();
  cpSync(seeded, folder, { recursive: true });
  return folder;
}
