import { area } from '../area.ts';

export const counter = area({ name: 'counter', operations: {} });
