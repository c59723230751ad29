import { z } from 'zod';
import { MAX_TEXT } from './sections.ts';

/** 자기소개서, 학업계획서 and 구직활동계획서. */
export const ESSAYS = ['introduction', 'studyPlan', 'jobPlan'] as const;
export type Essay = (typeof ESSAYS)[number];

export const COUNT_RULES = ['withSpaces', 'withoutSpaces', 'bytes2', 'bytes3'] as const;
export type CountRule = (typeof COUNT_RULES)[number];

export const MAX_QUESTIONS = 30;

const question = z.object({
  prompt: z.string().max(1000).default(''),
  /** 0 is no limit. */
  limit: z.int().min(0).max(100_000).default(0),
  rule: z.enum(COUNT_RULES).default('withSpaces'),
  answer: z.string().max(MAX_TEXT).default(''),
  /** In the student's own language. It is never printed. */
  draft: z.string().max(MAX_TEXT).default(''),
});

export const questionsSchema = question.array().max(MAX_QUESTIONS);
export type Question = z.output<typeof question>;

export const newQuestion = (prompt = '', limit = 700): Question => question.parse({ prompt, limit });

/** A line break counts as one space. The byte rules are those of CP949 (Hangul is 2) and UTF-8 (Hangul is 3). */
export function countText(text: string): Record<CountRule, number> {
  const composed = text.normalize('NFC').replaceAll('\r\n', '\n');
  const characters = Array.from(composed);
  return {
    withSpaces: characters.length,
    withoutSpaces: characters.filter((character) => !/\s/.test(character)).length,
    bytes2: characters.length + characters.filter((character) => character > '\u007f').length,
    bytes3: new TextEncoder().encode(composed).length,
  };
}

/** How far an answer is over its limit, or 0. */
export function excessOf({ answer, limit, rule }: Question): number {
  return limit > 0 ? Math.max(0, countText(answer)[rule] - limit) : 0;
}
