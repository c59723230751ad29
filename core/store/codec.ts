import { Refusal } from '../refusal.ts';
import type { Fields, Kind, Row } from './kind.ts';
import { seal, unseal } from './seal.ts';

/** A record in its table: open fields as JSON, personal ones sealed. */
export interface Encoded {
  id: string;
  data: string;
  sealed: Uint8Array | null;
}

/** JSON as it rests in the write-log or a setting: text, or sealed bytes. */
export type Packed = string | Uint8Array;

const openFields = new WeakMap<Kind<unknown>, string[]>();

function openFieldsOf(kind: Kind<unknown>): string[] {
  const { schema, personal } = kind;
  if (!openFields.has(kind))
    openFields.set(
      kind,
      Object.keys(schema.shape).filter((name) => !personal.includes(name)),
    );
  return openFields.get(kind)!;
}

/** Turns records into what rests on the disk, and back. It holds the desk's key once someone has signed in. */
export class Codec {
  key?: Uint8Array;

  #requireKey(): Uint8Array {
    if (!this.key) throw new Refusal('common.signInFirst');
    return this.key;
  }

  seal(place: string, plain: string | Uint8Array): Buffer {
    return seal(this.#requireKey(), place, plain);
  }

  unseal(place: string, sealed: Uint8Array): Buffer {
    return unseal(this.#requireKey(), place, sealed);
  }

  unpack<Value>(place: string, packed: Packed): Value {
    return JSON.parse(typeof packed === 'string' ? packed : this.unseal(place, packed).toString());
  }

  /** A whole record for the write-log. `unpack(kind.name, …)` reverses it. */
  pack(kind: Kind<unknown>, json: string): Packed {
    return kind.personal.length > 0 ? this.seal(kind.name, json) : json;
  }

  encode(kind: Kind<unknown>, id: string, fields: Fields): Encoded {
    if (kind.personal.length === 0) return { id, data: JSON.stringify(fields), sealed: null };
    const open: Fields = {};
    const personal = { ...fields };
    for (const name of openFieldsOf(kind)) {
      open[name] = fields[name];
      personal[name] = undefined;
    }
    return { id, data: JSON.stringify(open), sealed: this.seal(`${kind.name}/${id}`, JSON.stringify(personal)) };
  }

  decode<Data>(kind: Kind<Data>, { id, data, sealed }: Encoded): Row<Data> {
    const record = JSON.parse(data);
    if (sealed) Object.assign(record, this.unpack(`${kind.name}/${id}`, sealed));
    record.id = id;
    return record;
  }
}
