import { area } from '../area.ts';

export const sheets = area({ name: 'sheets', operations: {} });
