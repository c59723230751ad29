// Sends the write-log to the server. While the server applies one batch, the desk settles the last and packs the next.
import { setImmediate } from 'node:timers/promises';
import type { Fields } from '../store/kind.ts';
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
import { heardAt, noteLag } from './measures.ts';
import { AREA_MISSING, mayWrite } from './receive.ts';
import { fetchRecords, type Head } from './remote.ts';
import { settle } from './settle.ts';

/** Another desk may win the race for a record again and again. What is left waits for the next exchange. */
const MOST_RACES = 20;

const UPLOAD_DEADLINE_MS = 120_000;

/** JSON's escapes for what PostgreSQL cannot hold as text: NUL, and half a surrogate pair. */
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

/** A run as it goes over the wire, without the entries that the desk itself can tell would be refused. */
interface Parcel extends Run {
  json: string;
  attachments: Set<string>;
}

function pack({ store }: Session, run: Run): Parcel {
  const { kind } = run;
  const refusal = mayWrite(store, kind) ? undefined : AREA_MISSING;
  const attachments = new Set<string>();
  const wires: string[] = [];
  const entries = run.entries.filter((entry) => {
    const { id, record, base, restores, after } = entry;
    const fields = after instanceof Uint8Array ? store.codec.unseal(kind.name, after).toString() : after;
    const wire = `{"entry":"${id}","record":${JSON.stringify(record)},"base":${base},"restores":${restores},"fields":${fields}}`;
    const isUnstorable = wire.includes('\\u') && UNSTORABLE.test(wire);
    const failure = refusal ?? (isUnstorable ? { code: 'sync.unstorable', params: {} } : undefined);
    if (failure) {
      entry.outcome = [null, false, failure];
      return false;
    }
    // Most records name no file, and a hash can be seen without parsing them.
    if (kind.attachments && fields && /[0-9a-f]{64}/.test(fields)) {
      for (const hash of kind.attachments(JSON.parse(fields) as Fields)) attachments.add(hash);
    }
    return wires.push(wire);
  });
  return { ...run, entries, attachments, json: `[${wires.join(',')}]` };
}

/** Attachments go before the records that name them. */
async function send({ store, server }: Session, { kind, action, entries, json, attachments }: Parcel): Promise<void> {
  if (entries.length === 0) return;
  const missing =
    attachments.size > 0 ? await server.call<string[]>('missing_attachments', kind.name, [...attachments]) : [];
  for (const hash of missing) {
    const bytes = store.attachment(kind, hash);
    if (bytes) await server.query('SELECT changgu.put_attachment($1, $2)', [kind.name, bytes], UPLOAD_DEADLINE_MS);
  }
  const givesBack = entries.some(({ restores }) => restores !== null);
  const outcomes = await server.call<(Outcome | null)[]>('push', kind.name, action, json, givesBack);
  for (const [index, entry] of entries.entries()) entry.outcome = outcomes[index];
}

/** The server's state of each record that did not simply take this desk's. */
async function fetchSurprises({ store, server, kinds }: Session, { kind, entries }: Run): Promise<Arrival[]> {
  if (!kinds.includes(kind)) return [];
  const surprises = entries.filter(({ record, outcome }) => {
    return outcome && (outcome[0] === null || outcome[1]) && !UNSTORABLE.test(JSON.stringify(record));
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

interface Flight {
  batch: Sent[];
  runs: Run[];
  answered: Promise<Arrival[]>;
}

function launch(session: Session, batch: Sent[], previous?: Flight): Flight {
  const runs = runsOf(session.store, batch);
  const parcels = runs.map((run) => pack(session, run));
  const fly = async () => {
    await previous?.answered;
    for (const parcel of parcels) await send(session, parcel);
    return (await Promise.all(runs.map((run) => fetchSurprises(session, run)))).flat();
  };
  const answered = fly();
  // It is awaited later, unless the flight before it fails first.
  answered.catch(() => {});
  return { batch, runs, answered };
}

async function land({ desk, store, greeting }: Session, { batch, runs, answered }: Flight): Promise<void> {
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
}

/** Pushes until nothing more can go, and gives the number of people's changes that the server confirmed. */
export async function push(session: Session): Promise<number> {
  const { store, progress } = session;
  const total = store.value<number>(`SELECT count(*) FROM write_log WHERE ${IS_WAITING}`) ?? 0;
  const locked = new Set<string>();
  let confirmed = 0;
  let racesLost = 0;

  async function finish(flight: Flight): Promise<void> {
    await land(session, flight);
    for (const entry of flight.batch) {
      if (!entry.outcome) locked.add(keyOf(entry));
      else if (entry.outcome[0] !== null && !store.kinds.get(entry.kind)?.quiet) confirmed++;
    }
    racesLost = flight.batch.every(hasMoved) ? racesLost + 1 : 0;
    progress(Math.min(confirmed, total), total);
  }

  // What may have reached the server already goes first.
  for (let batch; (batch = nextBatch(store, 'sent', locked)).length > 0;) await finish(launch(session, batch));

  let flying: Flight | undefined;
  const takeNext = () => markSent(store, nextBatch(store, 'pending', locked, flying?.batch));
  for (;;) {
    const batch = racesLost < MOST_RACES && hasPending(store) ? await store.write(takeNext) : [];
    const next = batch.length > 0 ? launch(session, batch, flying) : undefined;
    if (flying) await finish(flying);
    else if (!next) return confirmed;
    flying = next;
    if (next) await setImmediate();
  }
}
