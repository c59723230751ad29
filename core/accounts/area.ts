import { area } from '../area.ts';
import { unguardedKey } from '../desk.ts';
import { recordAccess, recordChanges } from './audit.ts';
import { backupOperations } from './backup/operations.ts';
import { shelfIn, shelve } from './backup/shelf.ts';
import { account, audit, erasure, retention } from './kinds.ts';
import { upholdErasures } from './privacy/erasure.ts';
import { privacyOperations } from './privacy/operations.ts';
import { sampleOperations } from './sample-operations.ts';
import { serverRules } from './server-rules.ts';
import { signInOperations } from './sign-in-operations.ts';
import { staffOperations } from './staff-operations.ts';
import { trailOperations } from './trail-operations.ts';
import { startUpkeep } from './upkeep.ts';

export const accounts = area({
  name: 'accounts',
  kinds: [account, audit, erasure, retention],
  server: { sql: serverRules },
  operations: {
    ...signInOperations,
    ...staffOperations,
    ...sampleOperations,
    ...trailOperations,
    ...privacyOperations,
    ...backupOperations,
  },
  start: startUpkeep,
  onAccess: recordAccess,
  beforeCommit(tx) {
    upholdErasures(tx);
    recordChanges(tx);
  },
  async beforeMigration(store) {
    if (!store.setting(unguardedKey)) await shelve(store, shelfIn(store.folder), 'update');
  },
});
