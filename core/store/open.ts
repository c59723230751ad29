import Sqlite from 'better-sqlite3';
import { Refusal } from '../refusal.ts';
import { rebuild } from './derived.ts';
import { Store, type StoreOptions } from './store.ts';
import { BOOKKEEPING, reshape, shapeOf, STORE_MIGRATIONS } from './tables.ts';

/** SQL, or code, that runs once on every desk. A released step never changes: add another. */
export type Migration = string | ((store: Store) => void);

export interface OpenOptions extends StoreOptions {
  /** Each owner's steps, in order. */
  migrations: Record<string, readonly Migration[]>;
  /** Called before the data of an existing desk is migrated. */
  beforeMigration?(store: Store): Promise<void>;
}

type Step = () => void;

function pendingMigrations(store: Store, migrations: OpenOptions['migrations']): Step[] {
  const done = new Map(store.sql<[string, number]>('SELECT owner, steps FROM migration').raw().all());
  if ([...done].some(([owner, steps]) => steps > (migrations[owner]?.length ?? 0))) {
    throw new Refusal('common.newerDesk');
  }
  return Object.entries(migrations).flatMap(([owner, steps]) =>
    steps.slice(done.get(owner) ?? 0).map((step) => () => {
      if (typeof step === 'string') store.db.exec(step);
      else step(store);
      store.sql('INSERT INTO migration VALUES (?, 1) ON CONFLICT DO UPDATE SET steps = steps + 1').run(owner);
    }),
  );
}

/** Columns, indexes and derived tables follow their descriptions by themselves. */
function pendingShapes(store: Store): { tables: Step[]; derived: Step[] } {
  const current = new Map(store.sql<[string, string]>('SELECT name, definition FROM shape').raw().all());
  const unless = (name: string, definition: string, make: Step): Step[] => {
    const step = () => {
      make();
      store.sql('INSERT OR REPLACE INTO shape VALUES (?, ?)').run(name, definition);
    };
    return current.get(name) === definition ? [] : [step];
  };
  const kinds = [...store.kinds.values()];
  return {
    tables: kinds.flatMap((kind) => unless(kind.name, shapeOf(kind), () => reshape(store, kind))),
    derived: kinds.flatMap((kind) =>
      kind.derived.flatMap((derived) =>
        unless(`${kind.name}/${derived.name}`, JSON.stringify([derived.version, derived.tables]), () =>
          rebuild(store, kind, derived),
        ),
      ),
    ),
  };
}

async function bringUpToDate(store: Store, options: OpenOptions): Promise<void> {
  const migrations = { store: STORE_MIGRATIONS, ...options.migrations };
  const plan = () => ({ ...pendingShapes(store), data: pendingMigrations(store, migrations) });
  const due = plan();
  if (Object.values(due).every((steps) => steps.length === 0)) return;
  if (due.data.length > 0 && store.value('SELECT 1 FROM migration')) await options.beforeMigration?.(store);
  await store.write(() => {
    // Planned again under the lock, since another process may have opened the desk meanwhile.
    const { tables, data, derived } = plan();
    for (const step of [...tables, ...data, ...derived]) step();
  });
}

/** Opens or creates a desk's file and brings it up to date. Refuses one that a later version has migrated. */
export async function openStore(file: string, options: OpenOptions): Promise<Store> {
  const db = new Sqlite(file);
  try {
    // A large commit takes half as long as with pages of the default size.
    db.pragma('page_size = 16384');
    // On macOS a plain fsync leaves the write in the drive's cache.
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON');
    db.pragma('foreign_keys = ON');
    db.exec(BOOKKEEPING);
    // From here on, waiting for another writer is done between turns of the event loop.
    db.exec('PRAGMA busy_timeout = 5');
    const store = new Store(db, options);
    await bringUpToDate(store, options);
    return store;
  } catch (error) {
    db.close();
    throw error;
  }
}
