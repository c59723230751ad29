// Sends the write-log to the server. While the server applies one batch, the desk settles the last and packs the next.
import { setImmediate } from 'node:timers/promises';
import { deskId } from '../desk.ts';
import type { Store } from '../store/store.ts';
import {
  hasMoved,
  hasPending,
  keyOf,
  markSent,
  nextBatch,
  type Outcome,
  type Run,
  runsOf,
  type Sent,
} from './batches.ts';
import { IS_WAITING, knownVersion } from './entries.ts';
import { serverTime, type Session } from './greeting.ts';
import { type Arrival, takeIn } from './intake.ts';
import { Lanes, mayOvertake } from './lanes.ts';
import { heardAt, noteLag } from './measures.ts';
import { isUnstorable, pack, type Parcel, pushArguments } from './parcel.ts';
import { fetchRecords, type Head } from './remote.ts';
import { settle } from './settle.ts';

/** Another desk may win the race for a record again and again. What is left waits for the next exchange. */
const MOST_RACES = 20;

/** One for each lane, and one that is ready for whichever is free first. */
const MOST_FLIGHTS = 3;

const UPLOAD_DEADLINE_MS = 120_000;

/** Attachments go before the records that name them. */
async function send({ store, server }: Session, parcel: Parcel, resent: boolean): Promise<void> {
  const { kind, entries, hashes } = parcel;
  if (entries.length === 0) return;
  const missing = hashes.length > 0 ? await server.call<string[]>('missing_attachments', kind.name, hashes) : [];
  for (const hash of missing) {
    const bytes = store.attachment(kind, hash);
    if (bytes) await server.query('SELECT changgu.put_attachment($1, $2)', [kind.name, bytes], UPLOAD_DEADLINE_MS);
  }
  const outcomes = await server.call<(number | Outcome | null)[]>(
    'push',
    ...pushArguments(store.setting(deskId), parcel, resent),
  );
  for (const [index, entry] of entries.entries()) {
    const outcome = outcomes[index];
    entry.outcome = typeof outcome === 'number' ? [outcome, false, null] : outcome;
  }
}

/** The server's state of each record that did not simply take this desk's. */
async function fetchSurprises({ store, server, kinds }: Session, { kind, entries }: Run): Promise<Arrival[]> {
  if (!kinds.includes(kind)) return [];
  const surprises = entries.filter(({ record, outcome }) => {
    return outcome && (outcome[0] === null || outcome[1]) && !isUnstorable(JSON.stringify(record));
  });
  const known = surprises.map(({ record, outcome }): Head => [
    record,
    outcome?.[0] ?? knownVersion(store, kind, record),
  ]);
  const remotes = await fetchRecords(server, kind, known);
  return remotes.flatMap((remote, index) => {
    const entry = surprises[index] as Sent;
    if (hasMoved(entry) && remote.version === entry.base) {
      // It has not moved, so a rule on the server passed over the row without a word.
      entry.outcome = [null, false, { code: 'sync.declined', params: {} }];
    }
    return { kind, remote: { ...remote, isOwn: remote.version === entry.outcome?.[0] } };
  });
}

interface Load {
  batch: Sent[];
  runs: Run[];
  parcels: Parcel[];
}

/** Call it in the transaction that chose the batch, since an erasure may purge an entry at any time. */
function load(store: Store, batch: Sent[]): Load {
  const runs = runsOf(store, batch);
  return { batch, runs, parcels: runs.map((run) => pack(store, run)) };
}

interface Flight extends Omit<Load, 'parcels'> {
  /** What it waits for before it leaves. */
  cleared: Promise<unknown>;
  answered: Promise<Arrival[]>;
}

/** It leaves once those `ahead` are answered, or alongside the last of them. Without `lanes` it is a resend. */
function launch(session: Session, { batch, runs, parcels }: Load, lanes?: Lanes, ahead: Flight[] = []): Flight {
  const last = ahead.at(-1);
  const overtakes = lanes && last && mayOvertake(runs, last.runs);
  const cleared = overtakes ? last.cleared : Promise.all(ahead.map(({ answered }) => answered));
  const answered = cleared.then(async () => {
    const lane = overtakes ? { ...session, server: await lanes.other() } : session;
    for (const parcel of parcels) await send(lane, parcel, !lanes);
    return (await Promise.all(runs.map((run) => fetchSurprises(lane, run)))).flat();
  });
  // It is awaited later, unless a flight before it fails first.
  answered.catch(() => {});
  return { batch, runs, cleared, answered };
}

async function land({ desk, store, greeting, pushed }: Session, { batch, runs, answered }: Flight): Promise<void> {
  const arrivals = await answered;
  // The next batch leaves before this thread gets busy.
  await setImmediate();
  await takeIn(desk, arrivals, (tx, storeArrivals) => {
    for (const run of runs) settle(tx, run);
    storeArrivals();
    // This desk's clock may have been corrected since the write, so the server's sets a bound.
    const away = serverTime(greeting) - (store.setting(heardAt) ?? greeting.now);
    noteLag(tx, Math.min(tx.now - (batch[0] as Sent).written_at, away));
  });
  for (const { kind, entries } of runs) {
    const versions = pushed.get(kind) ?? new Map<string, number>();
    for (const { record, outcome } of entries) if (outcome?.[0] && !outcome[1]) versions.set(record, outcome[0]);
    pushed.set(kind, versions);
  }
}

/** Pushes until nothing more can go, and gives the number of people's changes that the server confirmed. */
export async function push(session: Session): Promise<number> {
  const { store, progress } = session;
  const total = store.value<number>(`SELECT count(*) FROM write_log WHERE ${IS_WAITING}`) ?? 0;
  const [locked, underWay] = [new Set<string>(), new Set<string>()];
  let confirmed = 0;
  let racesLost = 0;

  async function finish(flight: Flight): Promise<void> {
    await land(session, flight);
    for (const entry of flight.batch) {
      underWay.delete(keyOf(entry));
      if (!entry.outcome) locked.add(keyOf(entry));
      else if (entry.outcome[0] !== null && !store.kinds.get(entry.kind)?.quiet) confirmed++;
    }
    racesLost = flight.batch.every(hasMoved) ? racesLost + 1 : 0;
    progress(Math.min(confirmed, total), total);
  }

  // What may have reached the server already goes first.
  const takeSent = () => load(store, nextBatch(store, 'sent', locked));
  for (let next; (next = store.snapshot(takeSent)).batch.length > 0;) await finish(launch(session, next));

  const lanes = new Lanes(session);
  const flying: Flight[] = [];
  const takeNext = () => load(store, markSent(store, nextBatch(store, 'pending', locked, underWay)));
  try {
    for (;;) {
      const mayLaunch = flying.length < MOST_FLIGHTS && racesLost < MOST_RACES && hasPending(store);
      const next = mayLaunch ? await store.write(takeNext) : undefined;
      if (next?.batch.length) {
        flying.push(launch(session, next, lanes, flying));
        await setImmediate();
      } else if (flying.length > 0) {
        await finish(flying.shift()!);
      } else {
        return confirmed;
      }
    }
  } finally {
    await lanes.close();
  }
}
