// What each release stored: a desk, its backup, its server's dump, and a listing of their records.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fixture } from '../scratch.ts';

export const OWNER = { name: '박사장', password: 'correct horse battery' };
export const STAFF = { name: 'Lan', password: 'lan has her own' };
export const DRAFT = { name: 'unsent', json: '"half a thought"' };

export const FILES = {
  desk: 'desk.sqlite.gz',
  backup: 'backup.changgu',
  dump: 'server.sql.gz',
  records: 'records.jsonl',
  facts: 'facts.json',
};

export const folderOf = (version) => fixture(join('released', version));

export const releasedVersions = () => readdirSync(fixture('released'));

export function readSet(version) {
  const read = (name) => readFileSync(join(folderOf(version), name));
  return {
    ...JSON.parse(String(read(FILES.facts))),
    desk: gunzipSync(read(FILES.desk)),
    dump: gunzipSync(read(FILES.dump)),
    backup: join(folderOf(version), FILES.backup),
    /** Each is `{ kind, pending, record }`. The server has those that are not pending. */
    records: String(read(FILES.records))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}
