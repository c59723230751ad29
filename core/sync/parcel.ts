// A run of entries as it goes over the wire. Records leave as the bytes that the write-log holds, and are never parsed.
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Run, Sent } from './batches.ts';
import { AREA_MISSING, mayWrite } from './receive.ts';

/** JSON's escapes for what PostgreSQL cannot hold as text: NUL, and half a surrogate pair. */
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

export const isUnstorable = (json: string) => json.includes('\\u') && UNSTORABLE.test(json);

const HASH = /[0-9a-f]{64}/g;

/** In PostgreSQL's binary format, jsonb is its text after a version number. */
const OPEN = Buffer.from('\u0001[');
const COMMA = Buffer.from(',');
const CLOSE = Buffer.from(']');
const NO_FIELDS = Buffer.from('{}');

export interface Parcel extends Run {
  /** A jsonb array with the record of each entry. */
  rows: Buffer;
  /** Whatever in them could be the hash of an attachment. */
  hashes: Set<string>;
}

export function rowsOf(records: Uint8Array[]): Buffer {
  const parts: Uint8Array[] = [];
  for (const record of records) parts.push(parts.length > 0 ? COMMA : OPEN, record);
  return Buffer.concat([...parts, CLOSE]);
}

function recordOf({ codec }: Store, kind: Kind, { after, isSealed }: Sent): Buffer {
  return after && isSealed ? codec.unseal(kind.name, after) : (after ?? NO_FIELDS);
}

/** Leaves out the entries that the desk itself can tell would be refused, and gives them that outcome. */
export function pack(store: Store, run: Run): Parcel {
  const { kind, entries } = run;
  const rows = rowsOf(entries.map((entry) => recordOf(store, kind, entry)));
  // Only ASCII is looked for in it.
  const text = rows.toString('latin1');
  const parcel = { ...run, rows, hashes: new Set(kind.attachments && text.match(HASH)) };
  const cannotRest = isUnstorable(text) || isUnstorable(JSON.stringify(entries.map(({ record }) => record)));
  const failure = mayWrite(store, kind) ? cannotRest && { code: 'sync.unstorable', params: {} } : AREA_MISSING;
  if (!failure) return parcel;

  if (entries.length > 1) {
    const isSound = (entry: Sent) => pack(store, { ...run, entries: [entry] }).entries.length > 0;
    return pack(store, { ...run, entries: entries.filter(isSound) });
  }
  for (const entry of entries) entry.outcome = [null, false, failure];
  return { ...parcel, entries: [] };
}

/** For `changgu.push`. The entries are in the order of the log. */
export function pushArguments(desk: string, parcel: Parcel, resent: boolean): unknown[] {
  const { kind, action, entries, rows } = parcel;
  const list = (field: 'id' | 'base') => `{${entries.map((entry) => entry[field]).join()}}`;
  const records = entries.map(({ record }) => record);
  const restores = entries.some((entry) => entry.restores !== null) ? entries.map((entry) => entry.restores) : null;
  const fields = Object.keys(kind.schema.shape).length;
  const seqs = [entries[0]?.seq, entries.at(-1)?.seq];
  return [kind.name, fields, action, desk, resent, ...seqs, list('id'), records, list('base'), rows, restores];
}
