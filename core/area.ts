import type { Desk } from './desk.ts';
import type { Context, Operations } from './operation.ts';
import type { ServerPart } from './server/description.ts';
import type { Kind } from './store/kind.ts';
import type { Migration } from './store/open.ts';
import type { Store } from './store/store.ts';
import type { Transaction } from './store/transaction.ts';

/** All that one folder of core/ adds to the app. */
export interface Area<Name extends string = string, Table extends Operations = Operations> {
  name: Name;
  /** Each is called as `name.operation`. */
  operations: Table;
  kinds?: readonly Kind[];
  /** For tables of its own on the desk, and for changes to stored data. */
  migrations?: readonly Migration[];
  /** Fills the sample desk. What it writes is marked as a sample. */
  sample?(context: Context): Promise<unknown>;
  /** Begins work that goes on while the app is open, once the desk is unlocked. See `Desk.every`. */
  start?(desk: Desk): void;
  /** Called in each transaction that logged or adopted records, of any area, just before it commits. */
  beforeCommit?(tx: Transaction): void;
  beforeMigration?(store: Store): Promise<void>;
  /** What it adds to PostgreSQL besides the tables of its kinds. */
  server?: ServerPart;
  /** Called beside push and pull when a person or a command asks to sync. */
  onSync?(desk: Desk): Promise<unknown>;
  /** Called before a shared part, which knows no area, shows or exports personal records. */
  onAccess?(context: Context, action: 'view' | 'export', kind: Kind<unknown>, ids: string[]): Promise<unknown>;
}

export function area<const Name extends string, Table extends Operations>(
  description: Area<Name, Table>,
): Area<Name, Table> {
  return description;
}

type Named<Of> =
  Of extends Area<infer Name, infer Table>
    ? { [Key in keyof Table & string]: { name: `${Name}.${Key}`; operation: Table[Key] } }[keyof Table & string]
    : never;

/** The operations of several areas, as one table. */
export type TableOf<Of extends Area> = { [Each in Named<Of> as Each['name']]: Each['operation'] };

export function tableOf(areas: readonly Area[]): Map<string, Operations[string]> {
  return new Map(
    areas.flatMap(({ name, operations }) => Object.entries(operations).map(([key, each]) => [`${name}.${key}`, each])),
  );
}
