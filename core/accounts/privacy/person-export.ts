import { zipSync } from 'fflate';
import type { Row } from '../../store/kind.ts';
import type { Store } from '../../store/store.ts';
import { audit } from '../kinds.ts';
import { belongingsOf, type PersonKind, recordsAbout } from './people.ts';

const EXTENSIONS: Record<number, string> = { 0x25: '.pdf', 0x89: '.png', 0xff: '.jpg' };

/** A zip of all that this desk holds on a person: their records and who has seen them in `data.json`, and their files. */
export function archiveOf(store: Store, kind: PersonKind, person: Row): Uint8Array {
  const held = [
    { of: kind, records: [person] },
    ...belongingsOf(store, kind.name).map((each) => ({ of: each.of, records: recordsAbout(store, each, person.id) })),
  ];

  const files: Record<string, Uint8Array> = {};
  const filesOnServer: string[] = [];
  for (const { of, records } of held) {
    for (const hash of records.flatMap((record) => of.attachments?.(record) ?? [])) {
      const bytes = store.attachment(of, hash);
      if (bytes) files[`files/${hash}${EXTENSIONS[bytes[0] ?? 0] ?? ''}`] = bytes;
      else filesOnServer.push(hash);
    }
  }

  const history = store
    .find(audit, `WHERE kind = ? AND instr(data -> 'records', json_quote(?)) ORDER BY at`, kind.name, person.id)
    .map(({ at, action }) => ({ at: new Date(at).toISOString(), action }));
  const records = Object.fromEntries(held.map((each) => [each.of.name, each.records]));
  const data = JSON.stringify({ records, history, filesOnServer }, null, 2);
  return zipSync({ 'data.json': new TextEncoder().encode(data), ...files });
}
