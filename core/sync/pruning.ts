import { DAY } from '../calendar.ts';
import type { Store } from '../store/store.ts';
import { attachmentsInUse } from '../store/write-log.ts';
import { lag } from './measures.ts';

const PAGE = 2000;

/** A photo may be stored some time before the draft that names it is saved as a record. */
const ATTACHMENT_GRACE = 30 * DAY;

/** Confirmed entries answer "did we already do this?", so they stay as long as the worst lag, and at least a day. */
async function pruneWriteLog(store: Store): Promise<void> {
  const cutoff = store.clock() - Math.max(DAY, store.setting(lag)?.worst ?? 0);
  const some = `DELETE FROM write_log WHERE seq IN (
    SELECT seq FROM write_log WHERE state = 'confirmed' AND settled_at < ? LIMIT ${PAGE})`;
  while ((await store.write(() => store.sql(some).run(cutoff))).changes === PAGE);
}

async function pruneAttachments(store: Store): Promise<void> {
  for (const kind of store.kinds.values()) {
    const old = () =>
      store.values<string>(
        'SELECT hash FROM attachment WHERE kind = ? AND stored_at < ?',
        kind.name,
        store.clock() - ATTACHMENT_GRACE,
      );
    if (!kind.attachments || old().length === 0) continue;
    await store.write(() => {
      const named = new Set(attachmentsInUse(store, kind));
      for (const hash of old()) {
        if (!named.has(hash)) store.sql('DELETE FROM attachment WHERE kind = ? AND hash = ?').run(kind.name, hash);
      }
    });
  }
}

export async function pruneDesk(store: Store): Promise<void> {
  await pruneWriteLog(store);
  await pruneAttachments(store);
}
