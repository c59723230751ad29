import type { Context } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { fetchAttachment } from '../server/membership.ts';
import type { Kind } from '../store/kind.ts';

/** A photo, form or export: from this desk, or else from the server. */
export async function fileOf({ desk }: Context, kind: Kind<unknown>, hash: string): Promise<Uint8Array> {
  const bytes = await fetchAttachment(desk, kind, hash);
  if (!bytes) throw new Refusal('students.fileNotHere');
  return bytes;
}
