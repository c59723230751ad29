import { z } from 'zod';
import { area } from '../area.ts';
import { HOUR } from '../calendar.ts';
import { type Desk, deskAreas } from '../desk.ts';
import { failureOf } from '../failure.ts';
import { THE_APP } from '../host.ts';
import { nothing, operation } from '../operation.ts';
import { Connection, isRefusal } from '../server/connection.ts';
import { LARGEST_INVITATION, readInvitation } from '../server/join-file.ts';
import { isJoined, joinedAs, membership } from '../server/membership.ts';
import { withRetries } from '../server/retry.ts';
import { administration } from './administration.ts';
import { noteContact } from './contact.ts';
import { decisions } from './decisions.ts';
import { catchUp, inSession, underLease } from './exchange.ts';
import { greet } from './greeting.ts';
import { indexed, workOffBacklog } from './indexing.ts';
import { callOnline, linkOf } from './link.ts';
import { cursor, serverLoss } from './measures.ts';
import { pruneDesk } from './pruning.ts';
import { driftTrend, reconcile, unreadableRecords } from './reconcile.ts';
import { recordStates, statusOf } from './status.ts';
import { SYNC_MIGRATIONS } from './tables.ts';

const UPKEEP_EVERY = HOUR;
const RECONCILE_EVERY = 6 * HOUR;
const INDEX_EVERY_MS = 1000;
const PROBE_MS = 2000;

const patience = z.object({ retries: z.int().min(0).max(10).optional(), deadline: z.int().min(1).optional() });

type Moved = Awaited<ReturnType<typeof catchUp>>;

const join = operation({
  input: z.object({ invitation: z.string().max(LARGEST_INVITATION) }),
  permission: 'own',
  async run(input, { desk, store, write, progress }) {
    const { postgres, ca } = readInvitation(input.invitation);
    const { name, redis, areas } = await withRetries(async () => {
      const server = await Connection.open({ postgres, ca });
      return greet(store, server).finally(() => server.close());
    });
    await underLease(store, progress, () =>
      write((tx) => {
        tx.set(membership, { postgres, ca, name, redis });
        tx.set(joinedAs, name);
        tx.set(deskAreas, areas);
        tx.set(cursor, undefined);
      }),
    );
    return { name, areas, ...(await callOnline<Moved>(desk, 'sync.exchange', {}, { progress })) };
  },
});

function start(desk: Desk): void {
  linkOf(desk).start();
  const call = (name: string, input?: unknown) =>
    desk.host.call(name, input, { person: THE_APP, signal: desk.closing });
  // Its failure is logged where it happens, and told to whoever reads the index.
  desk.every(INDEX_EVERY_MS, () => indexed(desk).catch(() => {}));
  const began = desk.store.clock();
  desk.every(UPKEEP_EVERY, async () => {
    const now = desk.store.clock();
    // The first minutes belong to the first customers.
    if (Math.abs(now - began) < UPKEEP_EVERY / 2) return;
    await call('sync.prune');
    const last = driftTrend(desk.store).at(-1)?.at ?? 0;
    // A desk that is alone has no second copy to trust more than its records, so a person decides on the repair.
    if (Math.abs(now - last) > RECONCILE_EVERY)
      await call('sync.reconcile', { mode: isJoined(desk.store) ? 'repair' : 'check' });
  });
}

export const sync = area({
  name: 'sync',
  migrations: SYNC_MIGRATIONS,
  start,
  operations: {
    ...administration,
    ...decisions,

    /** Joins with the text of a join file or a code, uploads what the desk has and downloads the rest. */
    join,

    /** Pushes, flushes what the areas keep elsewhere, and pulls until caught up. */
    now: operation({
      input: patience.optional(),
      permission: 'signedIn',
      async run(input, { desk, progress }) {
        const moved = await callOnline<Moved>(desk, 'sync.exchange', { ...input, flush: true }, { progress });
        linkOf(desk).wake();
        return moved;
      },
    }),

    exchange: operation({
      input: patience.extend({ flush: z.boolean().optional() }),
      permission: 'own',
      background: true,
      run({ flush, ...options }, { desk, host, progress }) {
        return inSession(desk, { ...options, progress }, async (session) => {
          const flushes = flush ? host.areas.map((each) => each.onSync?.(desk)) : [];
          const caughtUp = catchUp(session);
          // Neither is left running when the other fails.
          await Promise.allSettled([caughtUp, ...flushes]);
          await Promise.all(flushes);
          return caughtUp;
        });
      },
    }),

    /** Indexes what has been downloaded. */
    index: operation({
      input: nothing,
      permission: 'own',
      background: true,
      run: (_, { desk, progress }) => workOffBacklog(desk, progress),
    }),

    status: operation({ input: nothing, permission: 'signedIn', run: (_, { desk }) => statusOf(desk) }),

    /** The status, after a short look at the server. */
    probe: operation({
      input: nothing,
      permission: 'signedIn',
      async run(_, { desk, store, host }) {
        const address = store.setting(membership);
        const look = async (server: Connection) => greet(store, server).finally(() => server.close());
        if (address) {
          await Connection.open(address, { connect: PROBE_MS, query: PROBE_MS })
            .then(look)
            .then(
              () => noteContact(desk, null),
              (error: unknown) => noteContact(desk, failureOf(error) ?? host.report(error)),
            );
        }
        return statusOf(desk, true);
      },
    }),

    states: operation({
      input: z.object({ kind: z.string(), ids: z.array(z.string()).max(1000) }),
      permission: 'signedIn',
      run: ({ kind, ids }, { desk }) => recordStates(desk, kind, ids),
    }),

    /** A person has read that the server lost records. */
    dismissLoss: operation({
      input: nothing,
      permission: 'signedIn',
      run: (_, { write }) => write((tx) => tx.set(serverLoss, undefined)),
    }),

    reconcile: operation({
      input: z.object({ mode: z.enum(['check', 'repair', 'rebuild']) }),
      permission: 'signedIn',
      background: true,
      run: ({ mode }, { desk, store, progress }) =>
        isJoined(store)
          ? inSession(desk, { progress }, (session) => reconcile(desk, mode, progress, session))
          : underLease(store, progress, () => reconcile(desk, mode, progress)),
    }),

    /** The results of past checks, and the server's records that this desk could not take. */
    drift: operation({
      input: nothing,
      permission: 'signedIn',
      run: (_, { store }) => ({ trend: driftTrend(store), unreadable: unreadableRecords(store) }),
    }),

    prune: operation({
      input: nothing,
      permission: 'own',
      background: true,
      async run(_, { desk, store, progress }) {
        await pruneDesk(store);
        await inSession(desk, { progress, retries: 0 }, ({ server }) => server.call('prune')).catch(
          (error: unknown) => {
            if (!isRefusal(error, 'sync.alone', 'sync.offline', 'sync.starting')) throw error;
          },
        );
      },
    }),
  },
});
