// Keeps a joined desk in step while the app is open. Small exchanges run here at once; large ones go to a worker.
import { type Desk, perDesk } from '../desk.ts';
import { failureOf, valueOf } from '../failure.ts';
import { type CallOptions, THE_APP } from '../host.ts';
import { Connection, DEADLINES } from '../server/connection.ts';
import { WAKE_CHANNEL } from '../server/frame-sql.ts';
import { membership } from '../server/membership.ts';
import { backoff } from '../server/retry.ts';
import type { Lease } from '../store/lease.ts';
import { ENTRIES } from '../store/write-log.ts';
import { hasPending } from './batches.ts';
import { noteContact, noteProgress } from './contact.ts';
import { IS_WAITING } from './entries.ts';
import { syncLeaseOf } from './exchange.ts';
import { beginSession, type Session } from './greeting.ts';
import { follow, planFromLog } from './pull.ts';
import { push } from './push.ts';

/** Notifications only wake the desk. This finds what they miss, and a connection that has gone silent. */
const POLL_MS = 5000;
const LEASE_RETRY_MS = 250;

/** What the main process takes on itself. */
const SMALL = { records: 12, bytes: 100_000, changes: 100 };

/** Calls a background operation that talks to the server, and keeps the desk's state in step with how it goes. */
export async function callOnline<Result>(desk: Desk, name: string, input: unknown, options: CallOptions = {}) {
  const cancelled = new AbortController();
  const progress = (done: number, total: number) => {
    noteProgress(desk, { done, total });
    try {
      options.progress?.(done, total);
    } catch {
      // An operation learns of its cancellation this way, and a worker by its signal.
      cancelled.abort();
    }
  };
  const signal = AbortSignal.any([cancelled.signal, options.signal ?? []].flat());
  const outcome = await desk.host.call(name, input, { person: THE_APP, progress, signal });
  if (desk.store.db.open) {
    noteProgress(desk, null);
    noteContact(desk, 'failure' in outcome ? outcome.failure : null);
  }
  return valueOf(outcome) as Result;
}

/** Gives false if there is more to do than may be done here. */
async function exchangeLittle(session: Session): Promise<boolean> {
  const sizes = session.store.values<number>(
    `SELECT coalesce(octet_length(after), 0) FROM ${ENTRIES} WHERE ${IS_WAITING} LIMIT ${SMALL.records + 1}`,
  );
  if (sizes.length > SMALL.records || sizes.reduce((sum, size) => sum + size, 0) > SMALL.bytes) return false;
  if (sizes.length > 0) await push(session);
  const plan = await planFromLog(session, SMALL.changes);
  return plan !== undefined && plan.count <= SMALL.records && follow(session, plan, SMALL.bytes);
}

class Link {
  readonly #desk: Desk;
  #server?: { connection: Connection; url: string };
  #session?: Session;
  #lease?: Lease;
  #running?: Promise<void>;
  #timer?: NodeJS.Timeout;
  #again = false;
  #failures = 0;
  #started = false;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  start(): void {
    const { store } = this.#desk;
    const onChange = (topics: string[]) => {
      if (topics.includes(`setting:${membership.name}`)) this.wake();
      else if (this.#server && this.#failures === 0 && topics.includes('write_log') && hasPending(store)) this.wake();
    };
    this.#started = true;
    store.topics.on('change', onChange);
    this.#desk.onClose(async () => {
      store.topics.off('change', onChange);
      clearTimeout(this.#timer);
      this.#server?.connection.close();
      await this.#running;
      this.#lease?.close();
    });
    this.wake();
  }

  /** Makes an exchange now, or right after the one that is under way. */
  wake(): void {
    if (!this.#started || this.#desk.closing.aborted) return;
    this.#again = true;
    this.#running ??= this.#run().finally(() => (this.#running = undefined));
  }

  async #run(): Promise<void> {
    clearTimeout(this.#timer);
    let wait: number | undefined;
    do {
      // Whoever saved gets their answer first.
      await new Promise(setImmediate);
      if (this.#desk.closing.aborted) return;
      this.#again = false;
      wait = await this.#desk.store.topics.watching(new Set(), () => this.#attempt());
    } while (this.#again && (wait === POLL_MS || wait === undefined));
    if (wait && !this.#desk.closing.aborted) this.#timer = setTimeout(() => this.wake(), wait).unref();
  }

  /** Gives the time until the next attempt; undefined for a desk that is alone. */
  async #attempt(): Promise<number | undefined> {
    const desk = this.#desk;
    const signal = desk.closing;
    try {
      const server = await this.#connect();
      if (!server) return undefined;
      const lease = (this.#lease ??= syncLeaseOf(desk.store));
      if (!lease.take()) return LEASE_RETRY_MS;
      const isDone = await this.#sessionOn(server)
        .then(exchangeLittle)
        .finally(() => lease.release());
      noteContact(desk, null);
      if (!isDone) {
        this.#session = undefined;
        await callOnline(desk, 'sync.exchange', { retries: 0 }, { signal });
      }
      this.#failures = 0;
      return POLL_MS;
    } catch (error) {
      this.#session = undefined;
      if (!signal.aborted) noteContact(desk, failureOf(error) ?? desk.host.report(error));
      return backoff(this.#failures++);
    }
  }

  /** A push or a pull notices by itself that the server has changed, so only a poll needs a new greeting. */
  async #sessionOn(server: Connection): Promise<Session> {
    const last = this.#session;
    if (last?.server === server && performance.now() - last.greeting.receivedAt < POLL_MS) return last;
    return (this.#session = await beginSession(this.#desk, server));
  }

  async #connect(): Promise<Connection | undefined> {
    const address = this.#desk.store.setting(membership);
    if (this.#server?.connection.isOpen && this.#server.url === address?.postgres) return this.#server.connection;
    this.#server?.connection.close();
    this.#server = undefined;
    if (!address) return undefined;
    const connection = await Connection.open(address, DEADLINES, this.#desk.closing);
    this.#server = { connection, url: address.postgres };
    if (this.#desk.closing.aborted) connection.close();
    await connection.listen(WAKE_CHANNEL, () => this.#failures === 0 && this.wake());
    return connection;
  }
}

export const linkOf = perDesk((desk) => new Link(desk));
