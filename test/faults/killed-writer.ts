// Writes until it is killed, and prints the number of each change once the store has acknowledged it.
import { writeSync } from 'node:fs';
import { z } from 'zod';
import { recordChanges } from '#core/accounts/audit.ts';
import { audit } from '#core/accounts/kinds.ts';
import { kind } from '#core/store/kind.ts';
import { openStore } from '#core/store/open.ts';

export const payment = kind({
  name: 'payment',
  area: 'counter',
  merge: 'append',
  schema: z.object({ payer: z.string() }),
  personal: ['payer'],
});

/** Every third change spills over many pages, so that kills also land in the middle of one. */
export const payerOf = (id) => id.repeat(Number(id.split('.')[1]) % 3 === 2 ? 5000 : 1);

export async function openLedger(file) {
  const options = { kinds: [payment, audit], clock: Date.now, migrations: {}, beforeCommit: recordChanges };
  const store = await openStore(file, options);
  store.codec.key = Buffer.alloc(32, 1);
  return store;
}

if (import.meta.main) {
  const [file, round] = process.argv.slice(2);
  const store = await openLedger(file);
  for (let count = 0; ; count++) {
    const id = `${round}.${count}`;
    await store.write((tx) => tx.put(payment, { id, payer: payerOf(id) }));
    writeSync(1, `${id}\n`);
  }
}
