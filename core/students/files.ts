import type { Context } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import type { Kind } from '../store/kind.ts';

/** A photo, form or export. */
export async function fileOf({ store }: Context, kind: Kind<unknown>, hash: string): Promise<Uint8Array> {
  const bytes = store.attachment(kind, hash);
  if (!bytes) throw new Refusal('students.fileNotHere');
  return bytes;
}
