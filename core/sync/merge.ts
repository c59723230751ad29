// Three-way merging of records: by field, and within an object such as a translated text, by key.
import { z } from 'zod';
import { coreOf } from '../server/columns.ts';
import type { Fields, Kind } from '../store/kind.ts';

/** A record's fields, or null where there is no record. */
export type State = Fields | null;

export interface Sides<Value> {
  ancestor: Value;
  mine: Value;
  theirs: Value;
}

/** `path` is a field, or a field and a key. It is empty where the records clash as wholes. */
export interface Clash extends Sides<unknown> {
  path: string[];
}

/** The ancestor of two states that share no known past. Nothing tells an addition from a removal, so both clash. */
export const STRANGERS: State = {};

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/** Equal as PostgreSQL keeps them: in any order of keys, and with a missing value the same as null. */
export function same(one: unknown, other: unknown): boolean {
  if (!isObject(one) || !isObject(other)) return (one ?? null) === (other ?? null);
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  if (Array.isArray(one) && one.length !== other.length) return false;
  for (const key in one) if (!same(one[key], other[key])) return false;
  for (const key in other) if (!(key in one) && other[key] != null) return false;
  return true;
}

function hasKeys(kind: Kind, field: string): boolean {
  const schema = kind.schema.shape[field];
  const core = schema && coreOf(schema);
  return core instanceof z.ZodRecord || core instanceof z.ZodObject;
}

export interface Merged {
  /** With this desk's value at each clash. */
  merged: State;
  clashes: Clash[];
}

export function merge(kind: Kind, sides: Sides<State>): Merged {
  const clashes: Clash[] = [];
  const isRelated = !same(sides.ancestor, STRANGERS);

  function mergeAt(path: string[], values: Sides<unknown>): unknown {
    const { ancestor, mine, theirs } = values;
    if (same(mine, theirs) || (isRelated && same(mine, ancestor))) return theirs;
    if (isRelated && same(theirs, ancestor)) return mine;

    const [field] = path;
    const divides = field === undefined || (path.length === 1 && hasKeys(kind, field));
    if (divides && isObject(mine) && isObject(theirs)) {
      const entries = Object.keys({ ...theirs, ...mine }).map((key) => {
        const was = isObject(ancestor) ? ancestor[key] : undefined;
        return [key, mergeAt([...path, key], { ancestor: was, mine: mine[key], theirs: theirs[key] })];
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    const blend = field === undefined ? undefined : kind.blend?.[field];
    if (blend && mine != null && theirs != null) return blend(mine as never, theirs as never);

    clashes.push({ path, ...values });
    return mine;
  }

  return { merged: mergeAt([], sides) as State, clashes };
}

/**
 * Merges as the kind allows. A `strict` record that moved clashes as a whole, unless both desks created the same one; so
 * does any record whose parts, though each is in order, do not make a valid whole.
 */
export function mergeRecords(kind: Kind, sides: Sides<State>): Merged {
  const { ancestor, mine, theirs } = sides;
  if (same(mine, theirs)) return { merged: theirs, clashes: [] };
  if (same(ancestor, theirs)) return { merged: mine, clashes: [] };
  const result = merge(kind, sides);
  const stands =
    kind.merge === 'fields'
      ? !result.merged || kind.schema.safeParse(result.merged).success
      : ancestor === null && result.clashes.length === 0;
  if (!stands) return { merged: mine, clashes: [{ path: [], ...sides }] };
  return kind.merge === 'fields' ? result : { merged: theirs, clashes: [] };
}

/** A copy of a record with another value at each of the clashes. */
export function withValues(record: State, clashes: Clash[], valueAt: (clash: Clash, index: number) => unknown): State {
  const put = (within: unknown, [key, ...rest]: string[], value: unknown): unknown => {
    if (key === undefined) return value;
    const { [key]: inner, ...others } = (within ?? {}) as Fields;
    const placed = put(inner, rest, value);
    return placed === undefined ? others : { ...others, [key]: placed };
  };
  return clashes.reduce((each, clash, index) => put(each, clash.path, valueAt(clash, index)) as State, record);
}
