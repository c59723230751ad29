// A run of entries as it goes over the wire. Records leave as the bytes that the write-log holds, and are never parsed.
import type { Packed } from '../store/codec.ts';
import type { Store } from '../store/store.ts';
import type { Run, Sent } from './batches.ts';
import { AREA_MISSING, mayWrite } from './receive.ts';

/** JSON's escapes for what PostgreSQL cannot hold as text: NUL, and half a surrogate pair. */
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

export const isUnstorable = (json: string | Buffer) => json.includes('\\u') && UNSTORABLE.test(json.toString());

/** In PostgreSQL's binary format, jsonb is its text after a version number. */
export const ROWS_BEGIN = '\u0001[';

/** The content of the entries whose `seq` a JSON array gives, in its order. */
const OF_ENTRIES = 'FROM json_each(@seqs) listed CROSS JOIN log_content ON seq = listed.value';

export interface Parcel extends Run {
  /** A jsonb array with the record of each entry. */
  rows: Buffer;
  /** Of the attachments that they name. */
  hashes: string[];
}

function contentOf(store: Store, { kind, entries }: Run): Pick<Parcel, 'rows' | 'hashes'> {
  const seqs = JSON.stringify(entries.map(({ seq }) => seq));
  const hashes = store.values<string>(`SELECT DISTINCT named.value ${OF_ENTRIES}, json_each(attachments) named`, {
    seqs,
  });
  if (store.value(`SELECT 1 ${OF_ENTRIES} WHERE typeof(after) = 'blob'`, { seqs })) {
    const records = store
      .values<Packed>(`SELECT coalesce(after, '{}') ${OF_ENTRIES}`, { seqs })
      .map((each) => (typeof each === 'string' ? each : store.codec.unseal(kind.name, each)));
    return { hashes, rows: Buffer.from(`${ROWS_BEGIN}${records.join()}]`) };
  }
  const joined = `SELECT CAST(concat(@begin, group_concat(coalesce(after, '{}')), ']') AS BLOB) ${OF_ENTRIES}`;
  return { hashes, rows: store.value<Buffer>(joined, { seqs, begin: ROWS_BEGIN })! };
}

/** Leaves out the entries that the desk itself can tell would be refused, and gives them that outcome. */
export function pack(store: Store, run: Run): Parcel {
  const { kind, entries } = run;
  const parcel = { ...run, ...contentOf(store, run) };
  const cannotRest = isUnstorable(parcel.rows) || isUnstorable(JSON.stringify(entries.map(({ record }) => record)));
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
