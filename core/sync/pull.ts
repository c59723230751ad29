// Brings the desk up to the server: by the change log where its cursor still holds, else by comparing every version.
import { setImmediate } from 'node:timers/promises';
import type { Kind } from '../store/kind.ts';
import { Pace } from '../store/pace.ts';
import type { Transaction } from '../store/transaction.ts';
import { attachmentsInUse } from '../store/write-log.ts';
import { headsOf, IS_OPEN } from './entries.ts';
import { serverTime, type Session } from './greeting.ts';
import { takeIn } from './intake.ts';
import { cursor, heardAt, noteLag } from './measures.ts';
import { type Answer, askForRecords, fetchInventory, type Head, readRecords } from './remote.ts';

/** Past this many changes, comparing versions is the shorter way. */
const MOST_CHANGES = 100_000;

const DROP_PAGE = 500;

/** The records to fetch, each with the version that this desk knows. */
export type Wanted = Map<Kind, Head[]>;

export interface Plan {
  wanted: Wanted;
  count: number;
  /** The cursor, once they are stored. Undefined where it need not move. */
  reaches?: { life: string; snapshot: string };
  /** The server's time of the oldest change. */
  oldest?: number;
}

export function planOf(wanted: Wanted, rest: Pick<Plan, 'reaches' | 'oldest'> = {}): Plan {
  return { wanted, count: [...wanted.values()].reduce((sum, heads) => sum + heads.length, 0), ...rest };
}

/** A cursor also belongs to the kinds that this desk knew when it was taken. */
const lifeOf = ({ kinds }: Session, life: string) => `${life}/${kinds.length}`;

/** What changed since the cursor; undefined if there is none for this life of the server, or too much changed. */
export async function planFromLog(session: Session, most = MOST_CHANGES): Promise<Plan | undefined> {
  const { store, server, pushed } = session;
  const from = store.setting(cursor);
  if (from?.life !== lifeOf(session, session.greeting.life)) return undefined;
  const { life, snapshot, heads } = await server.call<{
    life: string;
    snapshot: string;
    heads: Record<string, [ids: string[], versions: number[]]>;
  }>('changes', from.snapshot, most + 1);
  const count = Object.values(heads).reduce((sum, [ids]) => sum + ids.length, 0);
  if (count > most || life !== session.greeting.life) return undefined;

  const wanted: Wanted = new Map();
  let oldest: number | undefined;
  for (const kind of session.kinds) {
    const [changed = [], changedTo = []] = heads[kind.name] ?? [];
    const own = pushed.get(kind);
    const news = [...changed.keys()].filter((index) => own?.get(changed[index]!) !== changedTo[index]);
    if (news.length === 0) continue;
    const [ids, versions] = [news.map((index) => changed[index]!), news.map((index) => changedTo[index]!)];
    const stale = headsOf(store, kind, ids).filter(([, known], index) => {
      const version = versions[index] ?? 0;
      if (known !== version) oldest = Math.min(oldest ?? Infinity, version / 1000);
      return known !== version;
    });
    wanted.set(kind, stale);
  }
  pushed.clear();
  const reaches = count > 0 ? { life: from.life, snapshot } : undefined;
  return planOf(wanted, { reaches, oldest });
}

/** Every record on whose version desk and server differ. What is already stored is skipped, so a download resumes. */
export async function planFromInventory(session: Session): Promise<Plan> {
  const { store, server, greeting } = session;
  const wanted: Wanted = new Map();
  for (const kind of session.kinds) {
    const theirs = await fetchInventory(server, kind);
    const mine = store.values<string>(
      `SELECT id FROM "${kind.name}" WHERE version > 0
       UNION ALL SELECT record FROM tombstone WHERE kind = @kind
       UNION ALL SELECT record FROM write_log WHERE ${IS_OPEN} AND +kind = @kind`,
      { kind: kind.name },
    );
    const heads = headsOf(store, kind, [...new Set([...mine, ...theirs.keys()])]);
    wanted.set(
      kind,
      heads.filter(([id, known]) => known !== (theirs.get(id) ?? 0)),
    );
  }
  const reaches = { life: lifeOf(session, greeting.life), snapshot: greeting.snapshot };
  return planOf(wanted, { reaches });
}

/** Drops the confirmed data of areas that this desk no longer has. Its unconfirmed work stays, for a person to decide. */
async function dropLostAreas({ store, kinds }: Session): Promise<void> {
  for (const kind of store.kinds.values()) {
    if (kinds.includes(kind)) continue;
    const dropSome = (tx: Transaction) => {
      const ids = store.values<string>(
        `SELECT id FROM "${kind.name}" stored WHERE NOT sample AND NOT EXISTS (
           SELECT 1 FROM write_log WHERE kind = ? AND record = stored.id AND state <> 'confirmed') LIMIT ${DROP_PAGE}`,
        kind.name,
      );
      for (const id of ids) tx.adopt(kind, id, null);
      if (ids.length === DROP_PAGE) return true;
      store
        .sql('DELETE FROM attachment WHERE kind = ? AND hash NOT IN (SELECT value FROM json_each(?))')
        .run(kind.name, JSON.stringify(attachmentsInUse(store, kind)));
      store.sql(`DELETE FROM write_log WHERE kind = ? AND state = 'confirmed'`).run(kind.name);
      for (const table of ['tombstone', 'unreadable']) store.sql(`DELETE FROM ${table} WHERE kind = ?`).run(kind.name);
      return false;
    };
    while (await store.write(dropSome));
  }
}

interface Page {
  kind: Kind;
  heads: Head[];
  answers: Answer[];
}

/** Fetches records a page at a time. The server prepares the next page while the caller works on this one. */
export async function* pagesOf({ server }: Session, wanted: Wanted): AsyncGenerator<Page> {
  for (const [kind, all] of wanted) {
    let from = 0;
    const ask = (size: number) => {
      const heads = all.slice(from, (from += size));
      const page = heads.length > 0 && askForRecords(server, kind, heads).then((answers) => ({ kind, heads, answers }));
      // It may fail while the caller is busy, or has given up.
      if (page) page.catch(() => {});
      return page;
    };
    const pace = new Pace();
    for (let next = ask(pace.size); next;) {
      const page: Page = await next;
      next = ask(pace.size);
      await setImmediate();
      const began = performance.now();
      yield page;
      pace.took(page.heads.length, performance.now() - began);
    }
  }
}

/** Stores what a plan wants. It gives up, and says so, at a page that is more JSON than `mostBytes`. */
export async function follow(session: Session, plan: Plan, mostBytes = Infinity): Promise<boolean> {
  const { desk, store, greeting, progress } = session;
  const finish = (tx: Transaction) => {
    if (plan.reaches) tx.set(cursor, plan.reaches);
    if (plan.oldest) noteLag(tx, serverTime(greeting) - plan.oldest);
    tx.set(heardAt, Math.ceil(serverTime(greeting)));
  };
  let done = 0;
  for await (const { kind, heads, answers } of pagesOf(session, plan.wanted)) {
    if (mostBytes < Infinity && JSON.stringify(answers).length > mostBytes) return false;
    const arrivals = readRecords(kind, heads, answers).map((remote) => ({ kind, remote }));
    done += heads.length;
    await takeIn(desk, arrivals, (tx, storeArrivals) => {
      storeArrivals();
      if (done === plan.count) finish(tx);
    });
    progress(done, plan.count);
  }
  if (plan.count === 0 && plan.reaches) await store.write(finish);
  return true;
}

/** Gives the number of records that it fetched, the app's own bookkeeping aside. */
export async function pull(session: Session): Promise<number> {
  let plan = await planFromLog(session);
  if (!plan) {
    await dropLostAreas(session);
    plan = await planFromInventory(session);
  }
  await follow(session, plan);
  return planOf(new Map([...plan.wanted].filter(([kind]) => !kind.quiet))).count;
}
