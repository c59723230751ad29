export const SYNC_MIGRATIONS = [
  `-- Records known to be deleted, so that creating one again is told from reviving it.
   CREATE TABLE tombstone (
     kind TEXT NOT NULL,
     record TEXT NOT NULL,
     version INTEGER NOT NULL,
     PRIMARY KEY (kind, record)
   ) STRICT, WITHOUT ROWID;

   -- The server's records that this desk, or one of its indexes, could not take.
   CREATE TABLE unreadable (
     kind TEXT NOT NULL,
     record TEXT NOT NULL,
     reason TEXT NOT NULL,
     PRIMARY KEY (kind, record)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE reconciliation (at INTEGER NOT NULL, drift INTEGER NOT NULL, repaired INTEGER NOT NULL) STRICT`,
];
