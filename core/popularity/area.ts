import { area } from '../area.ts';
import { MIGRATIONS } from './counts.ts';
import { exchangeCounts } from './exchange.ts';
import { POPULARITY_ON_SERVER } from './server-schema.ts';

const PERIOD_MS = 30_000;

export const popularity = area({
  name: 'popularity',
  migrations: MIGRATIONS,
  server: POPULARITY_ON_SERVER,
  operations: {},
  start: (desk) => desk.every(PERIOD_MS, () => exchangeCounts(desk)),
  onSync: exchangeCounts,
});
