import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';

const chosenDays = (kind: string) => setting<number | null>(`retention:${kind}`, null);

export function retentionDays(store: Store, kind: string): number {
  return store.setting(chosenDays(kind)) ?? store.kinds.get(kind)?.person?.retention.days ?? 30;
}
