import { DAY } from '../../calendar.ts';
import type { Belonging, Fields, Kind, Row } from '../../store/kind.ts';
import { setting } from '../../store/setting.ts';
import type { Store } from '../../store/store.ts';
import { retention } from '../kinds.ts';
import { belongingsOf, type PersonKind, recordsAbout } from './people.ts';

/** When someone last said that a person who had come due is still needed. */
export const keptAt = (id: string) => setting(`retention.kept:${id}`, 0);

export function retentionDays(store: Store, kind: string): number {
  return store.get(retention, kind)?.days ?? store.kinds.get(kind)?.person?.retention.days ?? 30;
}

export function changedAt(store: Store, kind: string, id: string): number {
  return store.value<number>(`SELECT changed_at FROM "${kind}" WHERE id = ?`, id) ?? store.clock();
}

function neededUntil(store: Store, kind: Kind, rule: Pick<Belonging<Fields>, 'neededUntil'>, record: Row): number {
  return rule.neededUntil?.(record, store) ?? changedAt(store, kind.name, record.id);
}

/** The people whom nothing has needed for the retention time, longest first. */
export function peopleDue(store: Store, kind: PersonKind, now: number) {
  const cutoff = now - retentionDays(store, kind.name) * DAY;
  const belongings = belongingsOf(store, kind.name);
  return store
    .find(kind, 'WHERE NOT sample')
    .flatMap((record) => {
      let lastNeeded = Math.max(neededUntil(store, kind, kind.person, record), store.setting(keptAt(record.id)));
      for (const each of belongings) {
        if (lastNeeded > cutoff) break;
        for (const about of recordsAbout(store, each, record.id)) {
          lastNeeded = Math.max(lastNeeded, neededUntil(store, each.of, each, about));
        }
      }
      return lastNeeded > cutoff ? [] : [{ id: record.id, name: kind.person.nameOf(record), lastNeeded }];
    })
    .sort((a, b) => a.lastNeeded - b.lastNeeded);
}
