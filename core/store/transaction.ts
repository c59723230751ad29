import { createHash, randomUUID } from 'node:crypto';
import { noteBacklog } from './backlog.ts';
import type { Encoded } from './codec.ts';
import { BATCH, type RecordChange } from './derived.ts';
import { type Fields, idOf, type Kind, type Row } from './kind.ts';
import { refuseRegistrationNumber } from './registration-number.ts';
import type { Setting } from './setting.ts';
import type { Store } from './store.ts';
import { attachmentsOf, logChange } from './write-log.ts';

const COLUMNS = '(version, sample, revision, changed_at, data, sealed, id)';

/** So many downloaded records are indexed in the transaction that stores them. */
const AT_ONCE = 50;

export interface Author {
  /** The id of the person who makes the change. Without one it is the app's own. */
  person?: string;
  /** Sample records never enter the write-log, so they stay behind when the desk joins. */
  sample?: boolean;
  /**
   * It stores only what the server would say again, so its commit does not wait for the disk. A power cut may undo it
   * whole, until any later commit does wait.
   */
  repeatable?: boolean;
}

export interface Change {
  kind: Kind;
  id: string;
  action: 'create' | 'update' | 'delete';
}

type Json = string | null;

interface Existing<Data> {
  row: number;
  version: number;
  sample: number;
  record: Row<Data>;
}

/** The fields of a record as JSON in the schema's order, so that equal records give equal text. */
function jsonOf(kind: Kind<unknown>, record: unknown): string {
  const fields = record as Fields;
  const ordered = Object.keys(kind.schema.shape).map((name) => [name, fields[name]]);
  return JSON.stringify({ ...Object.fromEntries(ordered), ...fields, id: undefined });
}

/** Fields and their JSON, without what PostgreSQL would refuse: NUL, and half of an emoji that was cut in two. */
function storable<Data>(fields: Data): [fields: Data, json: string] {
  const json = JSON.stringify(fields);
  if (!/\\u(0000|d)/.test(json)) return [fields, json];
  const cleaned = JSON.stringify(fields, (_, value: unknown) =>
    typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() : value,
  );
  return [JSON.parse(cleaned), cleaned];
}

/** The only way to change a desk. Records, their derived tables and the write-log commit together or not at all. */
export class Transaction {
  readonly store: Store;
  readonly author: Author;
  readonly now: number;
  /** What this transaction has added to the write-log so far. */
  readonly changes: Change[] = [];
  /** What it has set or dropped without logging. */
  readonly adopted: Pick<Change, 'kind' | 'id'>[] = [];
  readonly #revision: number;
  readonly #underived = new Map<Kind<unknown>, RecordChange<unknown>[]>();

  constructor(store: Store, author: Author, revision: number) {
    this.store = store;
    this.author = author;
    this.now = store.clock();
    this.#revision = revision;
  }

  /** Creates or replaces a record. Its id is its natural key, else the one it has, else new. No change, no write. */
  put<Data, Input>(kind: Kind<Data, Input>, input: NoInfer<Input> & { id?: string }): Row<Data> {
    const { id: given, ...rest } = input;
    const [fields, after] = storable(kind.schema.parse(rest));
    const id = kind.key.length > 0 ? idOf(kind, fields) : (given ?? randomUUID());
    const existing = this.#existing(kind, id);
    const before = existing ? jsonOf(kind, existing.record) : null;
    if (before !== after) {
      if (existing && kind.merge === 'append') throw new Error(`A record of ${kind.name} never changes`);
      refuseRegistrationNumber(kind.personal, after, before);
      const sample = this.author.sample ? (existing?.sample ?? 1) : this.#staysSample(kind, existing);
      this.#write(kind, id, existing, fields, existing?.version ?? 0, sample);
      if (!sample) this.#log(kind, id, existing, existing?.sample ? null : before, after, fields);
    }
    return { ...fields, id };
  }

  /** Changes some fields of a record, which must exist. */
  patch<Data, Input>(kind: Kind<Data, Input>, id: string, changes: Partial<NoInfer<Data>>): Row<Data> {
    return this.put(kind as Kind<Data>, { ...this.store.require(kind, id), ...changes });
  }

  remove<Data>(kind: Kind<Data>, id: string): void {
    const existing = this.#existing(kind, id);
    if (!existing) return;
    this.#delete(kind, existing);
    if (!existing.sample) this.#log(kind, id, existing, jsonOf(kind, existing.record));
  }

  /** Turns a sample into a record like any other, as if it had just been made. */
  makeReal<Data>(kind: Kind<Data>, id: string): void {
    const existing = this.#existing(kind, id);
    if (!existing?.sample) return;
    this.store.sql(`UPDATE "${kind.name}" SET sample = 0 WHERE row = ?`).run(existing.row);
    this.#log(kind, id, existing, null, jsonOf(kind, existing.record), existing.record);
  }

  /** Sets a record, or drops it from this desk, without logging: for what the server says, and for erasure. */
  adopt<Data>(kind: Kind<Data>, id: string, fields: Data | null, version = 0): void {
    const existing = this.#existing(kind, id);
    this.adopted.push({ kind: kind as Kind, id });
    if (fields !== null) this.#write(kind, id, existing, fields, version, 0);
    else if (existing) this.#delete(kind, existing);
  }

  /** As `adopt`, for many records, most of them new to this desk. Those go to the backlog of what may lag. */
  adoptAll<Data>(kind: Kind<Data>, records: { id: string; fields: Data; version: number }[]): void {
    const { store } = this;
    const insert = store.sql(
      `INSERT INTO "${kind.name}" ${COLUMNS} VALUES (?,0,?,?,?,?,?) ON CONFLICT (id) DO NOTHING`,
    );
    const added: RecordChange<Data>[] = [];
    for (const { id, fields, version } of records) {
      const { data, sealed } = store.codec.encode(kind, id, fields as Fields);
      const { changes, lastInsertRowid } = insert.run(version, this.#revision, this.now, data, sealed, id);
      if (changes === 0) {
        this.adopt(kind, id, fields, version);
      } else {
        this.adopted.push({ kind: kind as Kind, id });
        added.push({ row: Number(lastInsertRowid), after: { ...fields, id } });
      }
    }
    // A deleted record's row may have been given to one of these, so the deletion goes first.
    this.flush();
    const later = added.length > AT_ONCE ? kind.derived.filter(({ mayLag }) => mayLag) : [];
    for (const derived of kind.derived) if (!later.includes(derived)) derived.update(store, added);
    if (later.length > 0) noteBacklog(store, kind, added[0]!.row, added.at(-1)!.row);
  }

  /** Stores a photo, form or export under its hash, for a record of that kind to name. */
  attach(kind: Kind<unknown>, bytes: Uint8Array): string {
    const hash = createHash('sha256').update(bytes).digest('hex');
    this.store
      .sql('INSERT OR IGNORE INTO attachment (kind, hash, stored_at, sealed) VALUES (?, ?, ?, ?)')
      .run(kind.name, hash, this.now, this.store.codec.seal(hash, bytes));
    return hash;
  }

  set<Value>({ name, sealed }: Setting<Value>, value: NoInfer<Value> | undefined): void {
    if (value === undefined) {
      this.store.sql('DELETE FROM setting WHERE name = ?').run(name);
    } else {
      const json = JSON.stringify(value);
      const packed = sealed ? this.store.codec.seal(name, json) : json;
      this.store.sql('INSERT OR REPLACE INTO setting (name, value) VALUES (?, ?)').run(name, packed);
    }
    this.store.topics.wrote(`setting:${name}`);
  }

  /** Brings derived tables up to date. The commit does it; call it sooner only to read them in this transaction. */
  flush(): void {
    for (const [kind, changes] of this.#underived) {
      for (const derived of kind.derived) derived.update(this.store, changes);
    }
    this.#underived.clear();
  }

  /** An edited sample is still a sample, unless it has a natural key: then real work may have landed on its id. */
  #staysSample(kind: Kind<unknown>, existing?: Existing<unknown>): number {
    return kind.key.length === 0 ? (existing?.sample ?? 0) : 0;
  }

  #existing<Data>(kind: Kind<Data>, id: string): Existing<Data> | undefined {
    const found = this.store
      .sql<Encoded & Omit<Existing<Data>, 'record'>>(
        `SELECT row, version, sample, id, data, sealed FROM "${kind.name}" WHERE id = ?`,
      )
      .get(id);
    return found && { ...found, record: this.store.codec.decode(kind, found) };
  }

  #write<Data>(kind: Kind<Data>, id: string, existing: Existing<Data> | undefined, fields: Data, ...meta: number[]) {
    const { data, sealed } = this.store.codec.encode(kind, id, fields as Fields);
    const values = [...meta, this.#revision, this.now, data, sealed, id];
    const { lastInsertRowid } = existing
      ? this.store.sql(`UPDATE "${kind.name}" SET ${COLUMNS} = (?,?,?,?,?,?,?) WHERE row = ?`).run(values, existing.row)
      : this.store.sql(`INSERT INTO "${kind.name}" ${COLUMNS} VALUES (?,?,?,?,?,?,?)`).run(values);
    const row = existing?.row ?? Number(lastInsertRowid);
    if (kind.derived.length > 0) this.#derive(kind, { row, before: existing?.record, after: { ...fields, id } });
  }

  #delete<Data>(kind: Kind<Data>, { row, record }: Existing<Data>) {
    this.store.sql(`DELETE FROM "${kind.name}" WHERE row = ?`).run(row);
    if (kind.derived.length > 0) this.#derive(kind, { row, before: record });
  }

  #derive(kind: Kind<unknown>, change: RecordChange<unknown>) {
    const waiting = this.#underived.get(kind) ?? [];
    this.#underived.set(kind, waiting);
    if (waiting.push(change) === BATCH) this.flush();
  }

  /** `from` and `to` are JSON, and `fields` is `to` as an object. */
  #log<Data>(kind: Kind<Data>, id: string, was: Existing<Data> | undefined, from: Json, to?: Json, fields?: Data) {
    const [before = null, after = null] = [from, to].map((json) => json && this.store.codec.pack(kind, json));
    const content = { before, after, attachments: attachmentsOf(kind, fields ?? null) };
    const person = this.author.person ?? null;
    logChange(this.store, kind, { record: id, base: was?.version ?? 0, ...content, person, written_at: this.now });
    const action = after === null ? 'delete' : before === null ? 'create' : 'update';
    this.changes.push({ kind: kind as Kind, id, action });
  }
}
