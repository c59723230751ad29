import { area } from '../area.ts';

export const accounts = area({ name: 'accounts', operations: {} });
