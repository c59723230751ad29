import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '#core/accounts/kinds.ts';
import { testFolder } from '#test/support/core.ts';
import { openLedger, payerOf, payment } from './killed-writer.ts';

const KILLS = 200;

/** Kills a writer, which never rests, once it has acknowledged a few changes. Gives all that it acknowledged. */
async function killWriter(file, round, env) {
  const writer = spawn(process.execPath, [join(import.meta.dirname, 'killed-writer.ts'), file, round], { env });
  let said = '';
  writer.stderr.pipe(process.stderr, { end: false });
  writer.stdout.on('data', (more) => {
    said += more;
    if (said.split('\n').length > 1 + (round % 4)) writer.kill('SIGKILL');
  });
  const [, signal] = await once(writer, 'close');
  expect(signal).toBe('SIGKILL');
  return said.split('\n').slice(0, -1);
}

test(
  '200 kills during writes lose no acknowledged change, and leave none half made',
  { timeout: 600_000 },
  async () => {
    const env = { ...process.env, NODE_COMPILE_CACHE: testFolder() };
    // Two desks side by side halve the time; each is written by one process after another.
    const ordeal = async () => {
      const file = join(testFolder(), 'desk.sqlite');
      const acknowledged = [];
      for (let round = 0; round < KILLS / 2; round++) acknowledged.push(...(await killWriter(file, round, env)));

      const store = await openLedger(file);
      const kept = new Map(store.find(payment).map(({ id, payer }) => [id, payer]));
      expect(store.db.pragma('integrity_check', { simple: true })).toBe('ok');
      expect(acknowledged.filter((id) => kept.get(id) !== payerOf(id))).toEqual([]);
      expect(store.values(`SELECT record FROM write_log WHERE kind = 'payment' ORDER BY seq`)).toEqual([
        ...kept.keys(),
      ]);
      expect(store.find(audit).flatMap(({ records }) => records)).toEqual([...kept.keys()]);
      store.db.close();
    };
    await Promise.all([ordeal(), ordeal()]);
  },
);
