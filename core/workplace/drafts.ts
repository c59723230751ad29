// Forms that are no record yet.
import { DAY } from '../calendar.ts';
import type { Person } from '../permissions.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';

/** An abandoned form may hold a customer's name, and no consent. */
const KEPT_FOR = 30 * DAY;

const draftNamed = (name: string) => setting<{ json: string; savedAt: number } | null>(name, null, { sealed: true });

export const draftOf = (person: Person, name: string) => draftNamed(`draft:${person.id}:${name}`);

/** Everybody's. `text` is the draft's name and content, in which to look for an id. */
export function draftsOn(store: Store) {
  return store.values<string>(`SELECT name FROM setting WHERE name GLOB 'draft:*'`).map((name) => {
    const draft = draftNamed(name);
    const { json = '', savedAt = 0 } = store.setting(draft) ?? {};
    return { draft, text: name + json, isAbandoned: savedAt < store.clock() - KEPT_FOR };
  });
}
