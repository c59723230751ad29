import { area } from '../area.ts';
import { MIGRATIONS } from './counts.ts';

export const popularity = area({ name: 'popularity', migrations: MIGRATIONS, operations: {} });
