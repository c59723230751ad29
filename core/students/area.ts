import { area } from '../area.ts';

export const students = area({ name: 'students', operations: {} });
