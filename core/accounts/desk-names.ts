import { deskId } from '../desk.ts';
import { joinedAs } from '../server/membership.ts';
import type { Store } from '../store/store.ts';

/** What people call the desk with that id. */
export function nameOfDesk(store: Store, id: string): string {
  return (id === store.setting(deskId) && store.setting(joinedAs)) || id.slice(0, 8);
}
