import type { z } from 'zod';
import type { KindOnServer } from '../server/description.ts';
import type { Derived } from './derived.ts';
import type { Store } from './store.ts';

export const DESK_AREAS = ['counter', 'advising', 'guides', 'review', 'admin'] as const;
export type DeskArea = (typeof DESK_AREAS)[number];

export type Fields = Record<string, unknown>;

/** A record as it is read: its fields and its id. */
export type Row<Data = Fields> = Data & { id: string };

/**
 * What happens when a record has moved since an edit began.
 * `fields` merges per field and language. `strict` tells the later writer. `append` records never change.
 */
export type Merge = 'fields' | 'strict' | 'append';

/** A kind of record, described once. Storing, syncing, sealing and exporting all follow from it. */
export interface Kind<Data = Fields, Input = unknown> {
  /** The name of its table, on the desk and on the server. */
  name: string;
  /** Only desks with this area hold it. */
  area: DeskArea | 'all';
  schema: z.ZodType<Data, Input> & { shape: z.ZodRawShape };
  /** The natural key. Where it is empty, ids are random. */
  key: readonly string[];
  /** Sealed on the desk, so SQL cannot see them. */
  personal: readonly string[];
  merge: Merge;
  /** Fields that SQL can name on the desk, in snake case, or `name: SQL expression over data`. */
  columns: readonly (string | Record<string, string>)[];
  /** Each is what follows `ON table`, such as `(status, created_at DESC)`. */
  indexes: readonly string[];
  derived: readonly Derived<Data>[];
  /** The hashes of the attachments that a record uses. */
  attachments?(record: Data): string[];
  /** Settles a field that two desks both changed without asking a person, such as the time of the last edit. */
  blend?: Record<string, (mine: never, theirs: never) => unknown>;
  server?: KindOnServer;
  /** The app's own bookkeeping, which is not counted or listed as a person's pending work. */
  quiet?: boolean;
  /** Set where each record is a person, who can be erased and exported. Their ids must say nothing about them. */
  person?: PersonRule<Data>;
  /** Set where a record is about a person: it is erased and exported with them. */
  belongsTo?: Belonging<Data>;
}

export interface PersonRule<Data> {
  nameOf(record: Data): string;
  /** How long they are kept once nothing needs them. Unless it is `automatic`, a person decides on each erasure. */
  retention: { days: number; automatic: boolean };
  /** The instant until which they are needed; `Infinity` for good. By default, when their record last changed. */
  neededUntil?(record: Data): number;
}

export interface Belonging<Data> {
  /** The name of the person's kind. */
  kind: string;
  /** Holds the person's id. It is among `columns`, with an index, and is not personal. */
  field: string;
  /** The record holds nothing of the person but that id, and outlives them, as a frozen quote does. */
  kept?: boolean;
  /** The instant until which it needs the person; `Infinity` while it is open. By default, when it last changed. */
  neededUntil?(record: Data, store: Store): number | undefined;
}

export type RowOf<Of> = Of extends Kind<infer Data> ? Row<Data> : never;

type FieldOf<Data> = keyof NoInfer<Data> & string;

type Description<Data, Input> = Pick<Kind<Data, Input>, 'name' | 'area' | 'schema'> &
  Partial<Omit<Kind<NoInfer<Data>>, 'schema' | 'key' | 'personal' | 'columns'>> & {
    key?: FieldOf<Data>[];
    personal?: FieldOf<Data>[];
    columns?: (FieldOf<Data> | Record<string, string>)[];
  };

export function kind<Data extends Fields, Input>(description: Description<Data, Input>): Kind<Data, Input> {
  return { key: [], personal: [], merge: 'fields', columns: [], indexes: [], derived: [], ...description };
}

/** ASCII's unit separator, `chr(31)` in SQL. */
export const KEY_SEPARATOR = '\u001F';

/** The id that a natural key gives. A key of one field is the id itself. */
export function idOf<Data>({ key }: Kind<Data>, record: Partial<Data>): string {
  return key.map((field) => String(record[field as keyof Data] ?? '')).join(KEY_SEPARATOR);
}

export function columnOf(field: string): string {
  return field.replaceAll(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
