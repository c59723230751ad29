import { area } from '../area.ts';

export const catalog = area({ name: 'catalog', operations: {} });
