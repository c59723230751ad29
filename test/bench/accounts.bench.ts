// What protection costs: the audit trail on a save, and a backup beside a bare copy of the database.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AREAS } from '#core/areas.ts';
import { contactKind } from '#core/counter/kinds.ts';
import { interleave, report, scaled } from '../support/bench.ts';
import { openDesk } from '../support/desk.ts';
import { newFolder, removeFolder } from '../support/scratch.ts';

const consent = { wording: 'I agree. '.repeat(40), language: 'en', at: 0, takenBy: 'guest' };
const addContact = (tx) => tx.put(contactKind, { name: crypto.randomUUID(), reach: '010-5555-0199', consent });

const desk = await openDesk();
const unaudited = await openDesk({ areas: AREAS.map((each) => ({ ...each, beforeCommit: undefined })) });
for (const { store } of [desk, unaudited]) {
  await store.write((tx) => Array.from({ length: scaled(20_000) }, () => addContact(tx)));
}

const saves = await interleave(
  { ours: () => desk.store.write(addContact), peer: () => unaudited.store.write(addContact) },
  { rounds: 300 },
);
report({
  name: 'audited-save',
  ours: saves.ours.median,
  peer: saves.peer.median,
  note: 'against a save with no trail',
});

await desk.call('accounts.claimSample', { name: 'Owner', password: 'correct horse battery' });
const folder = newFolder();
const [path, copy] = [join(folder, 'desk.changgu'), join(folder, 'copy.sqlite')];
const backups = await interleave(
  {
    ours: () => desk.call('accounts.backUp', { path }),
    peer() {
      desk.store.db.prepare('VACUUM INTO ?').run(copy);
      rmSync(copy);
    },
  },
  { rounds: 3, warmUp: 1 },
);
const note = 'checked, compressed, encrypted and read back, against VACUUM INTO alone';
report({ name: 'backup', ours: backups.ours.median, peer: backups.peer.median, note });

removeFolder(folder);
await Promise.all([desk.close(), unaudited.close()]);
