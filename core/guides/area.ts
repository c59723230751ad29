import { area } from '../area.ts';

export const guides = area({ name: 'guides', operations: {} });
