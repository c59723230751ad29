import { z } from 'zod';
import type { Formats } from '../language/formats.ts';
import { translated } from '../language/translated.ts';

export const topics = [
  'form',
  'welcome',
  'papers',
  'phone',
  'plan',
  'prepaid',
  'price',
  'paying',
  'activation',
  'reserving',
  'trouble',
  'leaving',
] as const;

export const slots = ['amount', 'date', 'time', 'number'] as const;
export type Slot = (typeof slots)[number];

export interface SlotValues {
  amount?: number;
  date?: string;
  time?: string;
  number?: number;
}

export const phraseSchema = z.object({
  /** A shipped phrase's key in the language files, or random for a shop's own. */
  code: z.string().min(1).max(80),
  topic: z.enum(topics),
  /** It is answered yes, no or not sure. */
  asks: z.boolean(),
  texts: translated(z.string().max(400)),
  hidden: z.boolean().default(false),
});

export type Phrase = z.output<typeof phraseSchema>;

const slotMark = new RegExp(`{{(${slots.join('|')})}}`, 'g');

export const markOf = (slot: Slot) => `{{${slot}}}`;

export function slotsIn(text: string): Slot[] {
  return slots.filter((slot) => text.includes(markOf(slot)));
}

/** A slot without a value shows as a blank to fill. */
export function fillSlots(text: string, { amount, date, time, number }: SlotValues, formats: Formats): string {
  const filled: Record<string, string | false | undefined> = {
    amount: amount !== undefined && formats.won(amount),
    number: number !== undefined && formats.number(number),
    date: date && formats.day(date),
    time,
  };
  return text.replaceAll(slotMark, (_, slot: string) => filled[slot] || '____');
}
