// Reading records from the server.
import { z } from 'zod';
import { failureOf, FAULT } from '../failure.ts';
import type { Failure } from '../refusal.ts';
import { columnsOf } from '../server/columns.ts';
import type { Connection } from '../server/connection.ts';
import type { Fields, Kind } from '../store/kind.ts';
import type { State } from './merge.ts';

/** A record and a version of it. */
export type Head = [id: string, version: number];

/**
 * How the server's version stands to the one that this desk knows. All but `follows` mean that the server lacks that
 * one: it has no trace of the record, it has an earlier state, or the record has been written again since the loss.
 */
export type Lineage = 'follows' | 'unheard' | 'behind' | 'diverged';

export interface Remote {
  id: string;
  /** 0 if the server has never heard of the record. */
  version: number;
  /** The version that this desk named when it asked. */
  known: number;
  lineage: Lineage;
  /** False if the record exists, but this desk may not read it or is not meant to keep it. */
  held: boolean;
  fields: State;
  /** Why the server's row is not a valid record. */
  problem?: Failure;
  /** This version is the desk's own write, as the server amended it. */
  isOwn?: boolean;
}

export type Answer = [version: number, lineage: Lineage, held: boolean, row: Fields | null];

/** Asks for the current state of records, naming the version of each that this desk knows. */
export const askForRecords = (server: Connection, kind: Kind, known: Head[]) =>
  server.call<Answer[]>('records', kind.name, JSON.stringify(known));

const readers = new WeakMap<Kind, (row: Fields) => z.ZodSafeParseResult<Fields>>();

/** Websites and people write rows too, so each is checked. SQL's NULL stands for both null and a missing field. */
function readerOf(kind: Kind) {
  if (!readers.has(kind)) {
    const schema = z.compile(kind.schema);
    const neverNull = columnsOf(kind).flatMap(({ field, required }) =>
      required || z.safeParse(kind.schema.shape[field]!, null).success ? [] : field,
    );
    readers.set(kind, (row) => {
      for (const field of neverNull) row[field] ??= undefined;
      return schema.safeParse(row);
    });
  }
  return readers.get(kind)!;
}

export function readRecords(kind: Kind, heads: Head[], answers: Answer[]): Remote[] {
  const read = readerOf(kind);
  return answers.map(([version, lineage, held, row], index) => {
    const parsed = row && read(row);
    const problem = parsed?.error ? (failureOf(parsed.error) ?? FAULT) : undefined;
    const [id, known] = heads[index]!;
    return { id, version, known, lineage, held, fields: parsed?.data ?? null, problem };
  });
}

export async function fetchRecords(server: Connection, kind: Kind, known: Head[]): Promise<Remote[]> {
  return known.length > 0 ? readRecords(kind, known, await askForRecords(server, kind, known)) : [];
}

const INVENTORY_PAGE = 20_000;

/** The version of every record of a kind that this desk should hold, and of every deleted one. */
export async function fetchInventory(server: Connection, kind: Kind): Promise<Map<string, number>> {
  const versions = new Map<string, number>();
  for (let after: string | undefined = ''; after !== undefined;) {
    const page: Head[] = await server.call<Head[]>('inventory', kind.name, after, INVENTORY_PAGE);
    for (const [id, version] of page) versions.set(id, version);
    after = page[INVENTORY_PAGE - 1]?.[0];
  }
  return versions;
}
