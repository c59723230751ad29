// A run of entries as it goes over the wire. Records leave as the bytes that the write-log holds, and are never parsed.
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Run, Sent } from './batches.ts';
import { AREA_MISSING, mayWrite } from './receive.ts';

/** JSON's escapes for what PostgreSQL cannot hold as text: NUL, and half a surrogate pair. */
export const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

const isUnstorable = (json: string) => json.includes('\\u') && UNSTORABLE.test(json);

const HASH = /[0-9a-f]{64}/g;

/** In PostgreSQL's binary format, jsonb is its text after a version number. */
const [OPEN, COMMA, CLOSE, NO_FIELDS] = ['\u0001[', ',', ']', '{}'].map((text) => Buffer.from(text)) as Buffer[];

type Named = Pick<Sent, 'seq' | 'id' | 'record' | 'base' | 'restores'>;

export interface Parcel<Entry extends Named = Sent> extends Omit<Run, 'entries'> {
  entries: Entry[];
  /** A jsonb array with the record of each entry. */
  rows: Buffer;
  /** Whatever in them could be the hash of an attachment. */
  hashes: Set<string>;
}

export function rowsOf(records: Uint8Array[]): Buffer {
  const parts: Uint8Array[] = [];
  for (const record of records) parts.push(parts.length > 0 ? COMMA! : OPEN!, record);
  return Buffer.concat([...parts, CLOSE!]);
}

function recordOf({ codec }: Store, kind: Kind, { after, isSealed }: Sent): Buffer {
  return after && isSealed ? codec.unseal(kind.name, after) : (after ?? NO_FIELDS!);
}

/** Leaves out the entries that the desk itself can tell would be refused, and gives them that outcome. */
export function pack(store: Store, { kind, action, entries }: Run): Parcel {
  const refusal = mayWrite(store, kind) ? undefined : AREA_MISSING;
  const records: Buffer[] = [];
  const sound = entries.filter((entry) => {
    const json = recordOf(store, kind, entry);
    const cannotRest =
      (json.includes('\\u') && isUnstorable(json.toString())) || isUnstorable(JSON.stringify(entry.record));
    const failure = refusal ?? (cannotRest && { code: 'sync.unstorable', params: {} });
    if (failure) entry.outcome = [null, false, failure];
    else records.push(json);
    return !failure;
  });
  const rows = rowsOf(records);
  return {
    kind,
    action,
    entries: sound,
    rows,
    hashes: new Set(kind.attachments && rows.toString('latin1').match(HASH)),
  };
}

/** For `changgu.push`. The entries are in the order of the log. */
export function pushArguments(desk: string, parcel: Omit<Parcel<Named>, 'hashes'>, resent: boolean): unknown[] {
  const { kind, action, entries, rows } = parcel;
  const list = (field: 'id' | 'base') => `{${entries.map((entry) => entry[field]).join()}}`;
  const records = entries.map(({ record }) => record);
  const restores = entries.some((entry) => entry.restores !== null) ? entries.map((entry) => entry.restores) : null;
  const fields = Object.keys(kind.schema.shape).length;
  const seqs = [entries[0]?.seq, entries.at(-1)?.seq];
  return [kind.name, fields, action, desk, resent, ...seqs, list('id'), records, list('base'), rows, restores];
}
