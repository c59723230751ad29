// Decisions and claims hold a reviewer's id. The name rests in one sealed record, which other review desks can read.
import { deskId } from '../desk.ts';
import type { Context } from '../operation.ts';
import type { Store } from '../store/store.ts';
import { reviewer } from './kinds.ts';

export async function signAsReviewer({ store, person: { id: person, name }, write }: Context): Promise<string> {
  const id = `${store.setting(deskId)}/${person}`;
  if (store.get(reviewer, id)?.name !== name) await write((tx) => tx.put(reviewer, { id, name }));
  return id;
}

/** Empty until their desk's record has arrived. */
export const reviewerName = (store: Store, id: string) => store.get(reviewer, id)?.name ?? '';
