// A large upload goes over two connections in turn, so that the server applies one batch while it reads or commits another.
import { Connection } from '../server/connection.ts';
import { membership } from '../server/membership.ts';
import type { Run } from './batches.ts';
import type { Session } from './greeting.ts';

/** A batch of fewer entries is done before a second connection would be open. */
const WORTH_A_LANE = 200;

const isLoose = ({ kind, action }: Run) => action === 'insert' && kind.server?.unordered;

/** Whether a batch may be sent while the one `before` it is still under way. */
export const mayOvertake = (runs: Run[], before: Run[]) =>
  [...runs, ...before].every(isLoose) && before.reduce((sum, { entries }) => sum + entries.length, 0) >= WORTH_A_LANE;

export class Lanes {
  readonly #session: Session;
  #second?: Promise<Connection>;
  #isOnSecond = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The connection that the last call did not give. A server with none to spare is spoken to over the first. */
  async other(): Promise<Connection> {
    const { store, server } = this.#session;
    this.#isOnSecond = !this.#isOnSecond;
    if (!this.#isOnSecond) return server;
    return (this.#second ??= Connection.open(store.setting(membership)!, server.deadlines).catch(() => server));
  }

  async close(): Promise<void> {
    const second = await this.#second;
    if (second !== this.#session.server) second?.close();
  }
}
