import { Refusal } from './refusal.ts';

export const MEGABYTE = 1024 * 1024;

/** No file that a person picks is read into memory past this. Each reader has tighter limits of its own. */
export const LARGEST_FILE = 256 * MEGABYTE;

export function refuseLargeFile(name: string, limit = LARGEST_FILE): never {
  throw new Refusal('common.fileTooLarge', { name, megabytes: Math.round(limit / MEGABYTE) });
}
