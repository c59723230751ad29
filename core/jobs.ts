// Resumable operations are recorded in the `job` table for as long as they run.
import { randomUUID } from 'node:crypto';
import type { Desk } from './desk.ts';
import type { Person } from './permissions.ts';
import type { Store } from './store/store.ts';

export interface Job {
  operation: string;
  input: unknown;
  person: Person;
}

/** Runs `work`. The job's record outlives it only if the desk closes, or the process dies, first. */
export async function asJob<Result>(desk: Desk, job: Job, work: () => Promise<Result>, id: string = randomUUID()) {
  const { store } = desk;
  const sealed = store.codec.seal(id, JSON.stringify(job));
  await store.write(() => store.sql('INSERT OR IGNORE INTO job (id, sealed) VALUES (?, ?)').run(id, sealed));
  try {
    return await work();
  } finally {
    if (!desk.closing.aborted) await store.write(() => store.sql('DELETE FROM job WHERE id = ?').run(id));
  }
}

export function unfinishedJobs(store: Store): (Job & { id: string })[] {
  return store
    .sql<{ id: string; sealed: Buffer }>('SELECT id, sealed FROM job')
    .all()
    .map(({ id, sealed }) => ({ id, ...store.codec.unpack<Job>(id, sealed) }));
}
