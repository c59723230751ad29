// The statement by which a desk pushes, for tests and benchmarks that speak to the server themselves.
import { randomUUID } from 'node:crypto';
import { pushArguments, ROWS_BEGIN } from '#core/sync/parcel.ts';
import { runSql } from './local-servers.ts';

const DESK = randomUUID();
let seq = 0;

/** Each change is `{ record, base, fields }`. The one row of the answer has `outcomes`. */
export function pushQuery(kind, action, changes) {
  const entries = changes.map(({ record, base = 0 }) => ({
    seq: ++seq,
    id: randomUUID(),
    record,
    base,
    restores: null,
  }));
  const rows = Buffer.from(`${ROWS_BEGIN}${changes.map(({ fields }) => JSON.stringify(fields ?? {})).join()}]`);
  const values = pushArguments(DESK, { kind, action, entries, rows }, false);
  const places = values.map((_, index) => `$${index + 1}`);
  return { name: 'push', text: `SELECT changgu.push(${places.join()}) AS outcomes`, values };
}

/** Pushes one change as whoever holds a desk's credentials could, and gives the code of its refusal. */
export async function pushByHand({ postgres }, kind, action, change) {
  const { text, values } = pushQuery(kind, action, [change]);
  const [{ outcomes }] = await runSql(postgres, text, values);
  return outcomes[0][2]?.code;
}
