import { area } from '../area.ts';

export const marketplace = area({ name: 'marketplace', operations: {} });
