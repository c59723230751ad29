import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';

/** Everybody's unsaved typing. `text` is the draft's name and content, in which to look for an id. */
export function draftsOn(store: Store) {
  return store.values<string>(`SELECT name FROM setting WHERE name GLOB 'draft:*'`).map((name) => {
    const draft = setting(name, '', { sealed: true });
    return { draft, text: name + store.setting(draft) };
  });
}
