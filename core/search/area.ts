import { area } from '../area.ts';

export const search = area({ name: 'search', operations: {} });
