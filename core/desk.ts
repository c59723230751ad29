import { join } from 'node:path';
import type { Area } from './area.ts';
import type { Host } from './host.ts';
import { type Permission, permissionsOf, type Person } from './permissions.ts';
import { DESK_AREAS, type DeskArea } from './store/kind.ts';
import { openStore } from './store/open.ts';
import { setting } from './store/setting.ts';
import type { Store } from './store/store.ts';

export const deskFileIn = (folder: string) => join(folder, 'desk.sqlite');

/** Random, and made with the desk. */
export const deskId = setting('desk.id', '');

/** A desk alone has every area; the server tells a joined desk its own. */
export const deskAreas = setting<readonly DeskArea[]>('desk.areas', DESK_AREAS);

/** The key of a desk that has no accounts, as the sample desk has none, in base64. */
export const unguardedKey = setting<string | null>('desk.unguardedKey', null);

/** The last commit that added samples. A sample that changed after it holds someone's own work. */
export const samplesRevision = setting('desk.samplesRevision', 0);

/** Who works at a desk that has no accounts. */
const GUEST: Person = { id: 'guest', name: '', roles: ['owner'] };

/** One installation's data, open, and whoever is signed in to it. */
export class Desk {
  readonly host: Host;
  readonly store: Store;
  #person?: Person;
  readonly #closing = new AbortController();
  readonly #stops: (() => unknown)[] = [];
  #closed?: Promise<void>;

  constructor(host: Host, store: Store) {
    this.host = host;
    this.store = store;
  }

  static async open(host: Host, file = deskFileIn(host.folder)): Promise<Desk> {
    const areas: readonly Area[] = host.areas;
    const store = await openStore(file, {
      clock: host.clock,
      kinds: areas.flatMap(({ kinds = [] }) => kinds),
      migrations: Object.fromEntries(areas.map(({ name, migrations = [] }) => [name, migrations])),
      beforeCommit: (tx) => areas.forEach((each) => each.beforeCommit?.(tx)),
      async beforeMigration(old) {
        for (const each of areas) await each.beforeMigration?.(old);
      },
    });
    const desk = new Desk(host, store);
    const key = store.setting(unguardedKey);
    if (key) desk.admit(GUEST, Buffer.from(key, 'base64'));
    return desk;
  }

  get person(): Person | undefined {
    this.store.topics.read('session');
    return this.#person;
  }

  /** Signs a person in, with the desk's key if it is not yet open. */
  admit(person: Person, key = this.store.codec.key): void {
    this.store.codec.key = key;
    this.#person = person;
    this.store.topics.announce('session');
  }

  /** Signs out. The key stays in memory, so that sync goes on behind the lock screen. */
  lock(): void {
    this.#person = undefined;
    this.store.topics.announce('session');
  }

  permissions(person = this.person): Permission[] {
    return permissionsOf(person, this.store.setting(deskAreas));
  }

  /** Aborted once the desk begins to close. Its store stays open until what was passed to `onClose` has ended. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  onClose(stop: () => unknown): void {
    this.#stops.push(stop);
  }

  /** Does `work` soon, and again `period` ms after each run, until the desk closes. A failure is logged. */
  every(period: number, work: () => unknown): void {
    let running: Promise<unknown> = Promise.resolve();
    const run = () => {
      if (this.closing.aborted) return;
      running = Promise.try(work)
        .catch((error: unknown) => this.host.report(error))
        .then(() => (timer = setTimeout(run, period).unref()));
    };
    // Not at once: start-up belongs to the first screen.
    let timer = setTimeout(run, Math.min(period, 5000)).unref();
    this.onClose(() => running.then(() => clearTimeout(timer)));
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#stopAll());
  }

  async #stopAll(): Promise<void> {
    this.#closing.abort();
    // Work that is ending may still open something, and add a stop for it.
    for (let stop; (stop = this.#stops.pop());) await stop();
    this.store.db.close();
  }
}

/** Something of which each open desk has one, such as its connection to the server, made on first use. */
export function perDesk<Service>(make: (desk: Desk) => Service): (desk: Desk) => Service {
  const made = new WeakMap<Desk, Service>();
  return (desk) => {
    if (!made.has(desk)) made.set(desk, make(desk));
    return made.get(desk) as Service;
  };
}
