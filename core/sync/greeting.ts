// How every exchange begins: the server says who this desk is to it, and the desk checks that they understand each other.
import { type Desk, deskAreas } from '../desk.ts';
import type { Progress } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import type { Connection } from '../server/connection.ts';
import { PROTOCOL } from '../server/frame-sql.ts';
import { joinedAs, membership } from '../server/membership.ts';
import type { DeskArea, Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { IS_WAITING } from './entries.ts';
import { heardAt } from './measures.ts';
import { same } from './merge.ts';
import { refuseRecord } from './receive.ts';

export interface Greeting {
  protocol: number;
  name: string;
  areas: DeskArea[];
  redis: string | null;
  /** The fields of each kind that this desk may read. */
  kinds: Record<string, string[]>;
  life: string;
  snapshot: string;
  /** The server's time, and that of the newest outcome of this desk which it no longer keeps. */
  now: number;
  forgotten: number;
  /** By this process's steady clock. */
  receivedAt: number;
}

/** One desk in conversation with its server. */
export interface Session {
  desk: Desk;
  store: Store;
  server: Connection;
  greeting: Greeting;
  /** The kinds that this desk holds, with people's work before the app's own bookkeeping. */
  kinds: Kind[];
  progress: Progress;
  /** The version at which the server has just taken each record as it was sent. The next pull passes over these. */
  pushed: Map<Kind, Map<string, number>>;
}

/** The server's time, without asking it again. */
export const serverTime = ({ now, receivedAt }: Greeting) => now + performance.now() - receivedAt;

const holds = (areas: DeskArea[], { area, server }: Kind) =>
  area === 'all' || areas.includes(area) || server?.read !== undefined;

/** Refuses a server whose records this desk would damage, or which could not take this desk's. */
export async function greet(store: Store, server: Connection): Promise<Greeting> {
  const sql = 'SELECT changgu.greet() AS greeting';
  const greeting = (await server.query<{ greeting?: Greeting }>(sql, [], server.deadlines.connect))[0]?.greeting;
  if (!greeting) throw new Refusal('sync.notSetUp');
  if (greeting.protocol !== PROTOCOL) {
    throw new Refusal(greeting.protocol > PROTOCOL ? 'sync.deskTooOld' : 'sync.serverTooOld');
  }
  for (const kind of store.kinds.values()) {
    if (!holds(greeting.areas, kind)) continue;
    const fields = greeting.kinds[kind.name] ?? [];
    if (fields.some((field) => !kind.schema.shape[field])) throw new Refusal('sync.deskTooOld');
    if (fields.length < Object.keys(kind.schema.shape).length) throw new Refusal('sync.serverTooOld');
  }
  return { ...greeting, receivedAt: performance.now() };
}

/** A desk that was restored from an old backup may hold entries that the server applied, and has since forgotten. */
async function holdBackForgotten(store: Store, { forgotten, now }: Greeting): Promise<void> {
  if (forgotten <= (store.setting(heardAt) ?? forgotten)) return;
  await store.write((tx) => {
    const waiting = store.sql<[string, string]>(`SELECT DISTINCT kind, record FROM write_log WHERE ${IS_WAITING}`);
    for (const [name, record] of waiting.raw().all()) {
      const kind = store.kinds.get(name);
      // What never changes cannot be applied twice.
      if (kind && kind.merge !== 'append') refuseRecord(tx, kind, record, { code: 'sync.maybeApplied', params: {} });
    }
    tx.set(heardAt, now);
  });
}

export async function beginSession(desk: Desk, server: Connection, progress: Progress = () => {}): Promise<Session> {
  const { store } = desk;
  const greeting = await greet(store, server);
  const { name, redis, areas } = greeting;
  const known = store.setting(membership);
  if (known && !same([known.name, known.redis, store.setting(deskAreas)], [name, redis, areas])) {
    await store.write((tx) => {
      tx.set(membership, { ...known, name, redis });
      tx.set(joinedAs, name);
      tx.set(deskAreas, areas);
    });
  }
  await holdBackForgotten(store, greeting);
  const kinds = [...store.kinds.values()]
    .filter((kind) => holds(areas, kind))
    .sort((one, other) => Number(one.quiet ?? false) - Number(other.quiet ?? false));
  return { desk, store, server, greeting, kinds, progress, pushed: new Map() };
}
