// npm run fixtures: stores this version's set. Run it for each release, and never again once that is out.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { deskFileIn } from '#core/desk.ts';
import { openDesk } from '../desk.ts';
import { postgresProgram } from '../local-servers.ts';
import { newFolder, removeFolder, root } from '../scratch.ts';
import { joinedDesk, openServer } from '../servers.ts';
import { addStudent } from '../students.ts';
import { DRAFT, FILES, folderOf, OWNER, STAFF } from './sets.ts';
import { doEveryKindOfWork } from './work.ts';

const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const save = (name, content) => writeFileSync(join(folderOf(version), name), content);

/** With no owner or grant, since the roles stay behind in their cluster; and for any psql, also one with no `\restrict`. */
function portableDumpOf(server) {
  const args = ['--no-owner', '--no-privileges', server.postgres];
  const dump = execFileSync(postgresProgram('pg_dump'), args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return dump.replaceAll(/^\\(un)?restrict .*\n/gm, '');
}

function listingOf({ store }) {
  const isPending = `SELECT 1 FROM write_log WHERE kind = ? AND record = ? AND state <> 'confirmed'`;
  return [...store.kinds.values()].flatMap((kind) => {
    const records = store.find(kind, 'ORDER BY id');
    if (records.length === 0) throw new Error(`work.ts makes no ${kind.name}`);
    return records.map((record) => ({
      kind: kind.name,
      pending: store.value(isPending, kind.name, record.id) === 1,
      record,
    }));
  });
}

const folder = newFolder();
const server = await openServer();
const desk = await openDesk({ folder });
try {
  const { recoveryKey } = await desk.call('accounts.claimSample', OWNER);
  await desk.call('accounts.addPerson', { ...STAFF, roles: ['counter'] });
  await doEveryKindOfWork(desk);
  await (await joinedDesk(server, undefined, { desk, name: 'front' })).sync();
  const { pending, refused, conflicts } = await desk.call('sync.status');
  if (pending + refused + conflicts > 0) throw new Error('The server did not take everything');
  const dump = portableDumpOf(server);

  await addStudent(desk.call, { nameLatin: 'Not sent yet' });
  await desk.call('desk.saveDraft', DRAFT);
  const records = listingOf(desk);
  await desk.call('accounts.backUp', { path: join(folder, FILES.backup) });
  desk.store.db.exec('VACUUM');
  await desk.close();

  mkdirSync(folderOf(version), { recursive: true });
  copyFileSync(join(folder, FILES.backup), join(folderOf(version), FILES.backup));
  save(FILES.desk, gzipSync(readFileSync(deskFileIn(folder)), { level: 9 }));
  save(FILES.dump, gzipSync(dump, { level: 9 }));
  save(FILES.records, records.map((each) => `${JSON.stringify(each)}\n`).join(''));
  save(FILES.facts, `${JSON.stringify({ madeAt: Date.now(), recoveryKey }, null, 2)}\n`);
} finally {
  await desk.close();
  removeFolder(folder);
}
