import type { DeskArea, Kind } from '../store/kind.ts';

/** Desks with an area, every desk, or the organisation's websites. */
export type Audience = DeskArea | 'all' | 'site';

/**
 * What a kind or an area adds to the server. `server setup` runs it each time, once all kinds have their tables, so it
 * must be safe to repeat. Names that it creates without a schema land in `changgu`.
 */
export interface ServerPart {
  /** A function is given the kinds of all areas. */
  sql?: string | ((kinds: readonly Kind[]) => string);
  /** Each is what follows GRANT, such as `EXECUTE ON FUNCTION browse`. Nothing is open to anyone without one. */
  grants?: Partial<Record<Audience, readonly string[]>>;
}

/** Conditions are SQL over the columns of the kind's table, which are its fields in snake case. */
export interface KindOnServer extends ServerPart {
  /** The rows that a desk may read. Without it: all of them, for desks with the kind's area. */
  read?: string;
  /** Of the rows that it may read, those that a desk keeps a copy of. */
  holds?: string;
  /** Websites may read the rows that `read` allows, or read and write all rows. */
  site?: 'read' | 'write';
  /** No rule cares in which order its new records, and those of other such kinds, arrive. A large upload is quicker. */
  unordered?: boolean;
  /** No desk may delete a row. */
  permanent?: boolean;
  /** SQL for the value of a field that an INSERT leaves out, where the schema has no fixed default. */
  defaults?: Record<string, string>;
}
