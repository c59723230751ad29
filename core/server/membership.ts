// How the areas of a joined desk reach its servers. None of it is needed for a record to sync.
import type { QueryResultRow } from 'pg';
import { type Desk, perDesk } from '../desk.ts';
import { Refusal } from '../refusal.ts';
import type { Kind } from '../store/kind.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import { type Address, Connection, DEADLINES, isRefusal } from './connection.ts';

export interface Membership extends Address {
  /** The desk's name on the server. */
  name: string;
  redis: string | null;
}

/** Null while the desk is alone. */
export const membership = setting<Membership | null>('sync.membership', null, { sealed: true });

/** The desk's name on the server, which can be read before anyone signs in. Null while the desk is alone. */
export const joinedAs = setting<string | null>('sync.joinedAs', null);

export const isJoined = (store: Store) => store.setting(joinedAs) !== null;

/** After a failure, questions go unanswered at once for this long, so that no screen waits twice. */
const REST_MS = 5000;

const lineOf = perDesk((desk) => {
  const line: { opening?: Promise<Connection>; to?: string; restsUntil: number } = { restsUntil: 0 };
  desk.onClose(() => hangUp(line.opening));
  return line;
});

function hangUp(opening?: Promise<Connection>): void {
  opening?.then((connection) => connection.close()).catch(() => {});
}

/**
 * Runs one statement as this desk. It gives undefined when the desk is alone or the server does not answer within
 * `deadline` ms. A refusal by one of the server's rules, or an error in the statement, is thrown.
 */
export async function askServer<Row extends QueryResultRow>(
  desk: Desk,
  sql: string,
  params: unknown[] = [],
  deadline = 1500,
): Promise<Row[] | undefined> {
  const address = desk.store.setting(membership);
  const line = lineOf(desk);
  if (!address || performance.now() < line.restsUntil) return undefined;

  const open = () => Connection.open(address, { ...DEADLINES, connect: Math.min(deadline, DEADLINES.connect) });
  const reuse = (connection: Connection) => (connection.isOpen ? connection : open());
  if (line.to !== address.postgres) hangUp(line.opening);
  line.opening = line.opening && line.to === address.postgres ? line.opening.then(reuse, open) : open();
  line.to = address.postgres;
  try {
    return await (await line.opening).query<Row>(sql, params, deadline);
  } catch (error) {
    const absent = ['offline', 'starting', 'revoked', 'notSetUp', 'untrusted', 'serverBusy'];
    if (!isRefusal(error, ...absent.map((cause) => `sync.${cause}`))) throw error;
    line.restsUntil = performance.now() + REST_MS;
    return undefined;
  }
}

/** An attachment's bytes: this desk's copy, or else the server's, which is then kept. Undefined if neither is there. */
export async function fetchAttachment(desk: Desk, kind: Kind<unknown>, hash: string): Promise<Uint8Array | undefined> {
  const { store } = desk;
  const kept = store.attachment(kind, hash);
  if (kept) return kept;
  const sql = 'SELECT changgu.get_attachment($1, $2) AS bytes';
  const bytes = (await askServer<{ bytes: Buffer | null }>(desk, sql, [kind.name, hash], 20_000))?.[0]?.bytes;
  if (!bytes) return undefined;
  await store.write((tx) => {
    if (tx.attach(kind, bytes) !== hash) throw new Refusal('sync.serverFailed', { detail: hash });
  });
  return bytes;
}
