import { area } from '../area.ts';

export const popularity = area({ name: 'popularity', operations: {} });
