import { area } from '../area.ts';

export const sync = area({ name: 'sync', operations: {} });
