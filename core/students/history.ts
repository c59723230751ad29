import { createHash } from 'node:crypto';
import { z } from 'zod';
import { dayInSeoul } from '../calendar.ts';
import { deskId } from '../desk.ts';
import type { NamedFile } from '../operation.ts';
import type { Person } from '../permissions.ts';
import type { Transaction } from '../store/transaction.ts';
import { keptExport } from './kinds.ts';

/** Why a file is made, for the audit trail. */
export const purpose = z.enum(['export', 'print']).default('export');
export type Purpose = z.output<typeof purpose>;

/** Keeps a file in a student's history. The same file again at this desk on the same day, as when a job resumes, adds nothing. */
export function keep(tx: Transaction, student: string, { name, bytes }: NamedFile, author: Person): void {
  const file = tx.attach(keptExport, bytes);
  const id = createHash('sha256')
    .update([tx.store.setting(deskId), student, file, dayInSeoul(tx.now)].join())
    .digest('hex')
    .slice(0, 32);
  if (!tx.store.get(keptExport, id)) tx.put(keptExport, { id, student, at: tx.now, name, author: author.name, file });
}
