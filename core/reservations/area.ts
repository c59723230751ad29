import { area } from '../area.ts';

export const reservations = area({ name: 'reservations', operations: {} });
