import type { Client, ClientConfig, QueryConfig, QueryResultRow } from 'pg';
import { Refusal } from '../refusal.ts';

/** Where PostgreSQL is. `ca` is the PEM of a private authority; without it the system's authorities are trusted. */
export interface Address {
  postgres: string;
  ca?: string;
}

/** In milliseconds. */
export interface Deadlines {
  connect: number;
  query: number;
}

/** The query's is a little longer than the server's own statement timeout, which says more when it strikes. */
export const DEADLINES: Deadlines = { connect: 5000, query: 35_000 };

export const isLoopback = (host: string) => /^(localhost|127(\.\d+){3}|\[?::1]?|\/.*)$/.test(host);

export function parseUrl(text: string, ...protocols: string[]): URL {
  const url = URL.parse(text.trim());
  if (!url || !protocols.includes(url.protocol)) throw new Refusal('sync.badUrl', { example: `${protocols[0]}//…` });
  return url;
}

export const postgresUrl = (text: string) => parseUrl(text, 'postgres:', 'postgresql:');

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new Refusal('sync.badUrl', { example: 'postgres://…' });
  }
}

/** The URL is taken apart here because pg lets its `sslmode` replace the `ssl` option, and so switch verifying off. */
export function configOf({ postgres, ca }: Address): ClientConfig {
  const url = postgresUrl(postgres);
  const given = (name: string, part: string) => url.searchParams.get(name) ?? decoded(part);
  const host = given('host', url.hostname).replace(/^\[(.*)]$/, '$1') || 'localhost';
  const asksForTls = /^(require|verify)/.test(url.searchParams.get('sslmode') ?? '');
  return {
    host,
    port: Number(given('port', url.port) || 5432),
    user: given('user', url.username),
    password: given('password', url.password),
    database: decoded(url.pathname.slice(1)),
    ssl: ca || asksForTls || !isLoopback(host) ? { ca, rejectUnauthorized: true, host } : false,
    application_name: 'changgu',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

const CAUSES: [RegExp, `sync.${string}`][] = [
  [/^57P03 (?!.*shutting down)/, 'sync.starting'],
  [/^28000 .*pg_hba\.conf/, 'sync.serverFailed'],
  [/^28/, 'sync.revoked'],
  [/^(3D000|3F000|42883|42P01)/, 'sync.notSetUp'],
  [/^42501/, 'sync.denied'],
  [/CERT|SSL|TLS|UNABLE_TO_/, 'sync.untrusted'],
  [/^(57014|55P03|40...|53300)/, 'sync.serverBusy'],
  [/^(08|57P|E[A-Z_]{3,}|undefined)/, 'sync.offline'],
];

/** Whatever pg throws, as a refusal that a person can act on. */
function refusalOf(error: unknown): Refusal {
  const { code, message, detail } = error as { code?: string; message: string; detail?: string };
  if (code === 'CG001') return new Refusal({ code: message, params: JSON.parse(detail ?? '{}') });
  // The server's own messages quote names and values, so mostly their codes alone are matched.
  const told = code && !['57P03', '28000'].includes(code) ? code : `${code} ${message}`;
  const cause = CAUSES.find(([pattern]) => pattern.test(told))?.[1] ?? 'sync.serverFailed';
  return new Refusal(cause, { detail: message }, { cause: error });
}

export const isRefusal = (error: unknown, ...codes: string[]): error is Refusal =>
  error instanceof Refusal && codes.includes(error.code);

/** One connection to PostgreSQL, on which nothing waits past a deadline. Once lost it stays closed: open another. */
export class Connection {
  readonly #client: Client;
  readonly deadlines: Deadlines;
  #queue: Promise<unknown> = Promise.resolve();
  isOpen = true;

  constructor(client: Client, deadlines: Deadlines) {
    this.#client = client;
    this.deadlines = deadlines;
    client.on('error', () => this.close()).on('end', () => this.close());
  }

  static async open(address: Address, deadlines = DEADLINES, signal?: AbortSignal): Promise<Connection> {
    const { Client, TypeOverrides, types } = await import('pg');
    const numbers = new TypeOverrides();
    numbers.setTypeParser(types.builtins.INT8, Number);
    const client = new Client({ ...configOf(address), types: numbers });
    const connection = new Connection(client, deadlines);
    try {
      await connection.#within(deadlines.connect, client.connect(), signal);
    } catch (error) {
      connection.close();
      throw error;
    }
    return connection;
  }

  /** Statements take turns. Without parameters, `sql` may be several of them. */
  query<Row extends QueryResultRow>(sql: string, params?: unknown[], deadline = this.deadlines.query): Promise<Row[]> {
    return this.#inTurn<Row>({ text: sql, values: params }, deadline);
  }

  /** The result of a function in the schema `changgu`. The server keeps the statement prepared under that name. */
  async call<Result>(routine: string, ...values: unknown[]): Promise<Result> {
    const name = `changgu.${routine}`;
    const text = `SELECT ${name}(${values.map((_, index) => `$${index + 1}`).join(', ')}) AS result`;
    const [row] = await this.#inTurn<{ result: Result }>({ name, text, values }, this.deadlines.query);
    return row?.result as Result;
  }

  /** Starts a procedure that announces itself with a notice, and hangs up. The server runs it to its end. */
  async leaveRunning(procedure: string): Promise<void> {
    await this.query(`SET statement_timeout = '1h'`);
    const begun = new Promise((resolve) => this.#client.once('notice', resolve));
    await Promise.race([begun, this.query(`CALL changgu.${procedure}()`)]).finally(() => this.close());
  }

  /** Calls `wake` at each notification from another connection, and when this one ends. */
  async listen(channel: string, wake: () => void): Promise<void> {
    const [self] = await this.query<{ id: number }>('SELECT pg_backend_pid() AS id');
    this.#client.on('notification', ({ processId }) => processId !== self?.id && wake()).on('end', wake);
    await this.query(`LISTEN ${channel}`);
  }

  /** Says goodbye without waiting for an answer, which a silent connection would never give. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#client.end().catch(() => {});
    this.#client.connection.stream.destroy();
  }

  #inTurn<Row extends QueryResultRow>(statement: QueryConfig, deadline: number): Promise<Row[]> {
    const result = this.#queue.then(() => this.#within(deadline, this.#client.query<Row>(statement)));
    this.#queue = result.catch(() => {});
    return result.then(({ rows }) => rows);
  }

  async #within<Result>(deadline: number, work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const { promise: late, reject } = Promise.withResolvers<never>();
    const giveUp = () => reject(new Error('No answer in time'));
    const timer = setTimeout(giveUp, deadline);
    signal?.addEventListener('abort', giveUp);
    try {
      return await Promise.race([work, late]);
    } catch (error) {
      if ((error as { severity?: string }).severity !== 'ERROR') this.close();
      throw refusalOf(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  }
}
