import { z } from 'zod';
import { type Failure, Refusal } from './refusal.ts';

/** What the disk and SQLite can say that a person can act on, by the start of the error's code. */
const CAUSES = {
  ENOSPC: 'common.diskFull',
  EDQUOT: 'common.diskFull',
  EIO: 'common.diskFailed',
  SQLITE_FULL: 'common.diskFull',
  SQLITE_CORRUPT: 'common.damaged',
  SQLITE_NOTADB: 'common.damaged',
  SQLITE_IOERR: 'common.diskFailed',
  SQLITE_READONLY: 'common.diskFailed',
  SQLITE_CANTOPEN: 'common.diskFailed',
  ENOENT: 'common.noSuchFile',
  ENOTDIR: 'common.noSuchFile',
  EISDIR: 'common.noSuchFile',
  ENAMETOOLONG: 'common.noSuchFile',
  ELOOP: 'common.noSuchFile',
  EEXIST: 'common.fileDenied',
  EACCES: 'common.fileDenied',
  EPERM: 'common.fileDenied',
  EROFS: 'common.fileDenied',
  EBUSY: 'common.fileDenied',
  ERR_WORKER_OUT_OF_MEMORY: 'common.outOfMemory',
};

export const FAULT: Failure = { code: 'common.fault', params: {} };

/** The failure that a thrown value stands for, or undefined if it is a fault in the program. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof Refusal) return { code: error.code, params: error.params };
  if (error instanceof z.ZodError) {
    const [issue] = error.issues;
    return { code: 'common.invalid', params: { field: issue?.path.join('.') || '—', detail: issue?.message ?? '' } };
  }
  const { code, path = '' } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = Object.entries(CAUSES).find(([prefix]) => String(code).startsWith(prefix));
  return cause && { code: cause[1], params: { path } };
}

/** How a call ended, as it travels between threads and processes. */
export type Outcome<Value = unknown> = { value: Value; reads: string[] } | { failure: Failure };

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('failure' in outcome) throw new Refusal(outcome.failure);
  return outcome.value;
}
