// One profile feeds several applications. Each chooses how the résumé looks, and holds its own essays.
import { z } from 'zod';
import { KOREAN, LAST_RESORT } from '../language/language.ts';
import { type Essay, ESSAYS, questionsSchema } from './essays.ts';
import { MAX_LINE, optionalDay } from './profile.ts';
import { SECTION_NAMES } from './sections.ts';

export const TEMPLATES = ['standard', 'modern', 'blind', 'english'] as const;
export type TemplateName = (typeof TEMPLATES)[number];

export const DOCUMENT_LANGUAGES = [KOREAN, LAST_RESORT] as const;
export type DocumentLanguage = (typeof DOCUMENT_LANGUAGES)[number];

export const STATUSES = ['draft', 'review', 'ready', 'submitted'] as const;
export type Status = (typeof STATUSES)[number];

const BLOCKS = ['summary', ...SECTION_NAMES] as const;
export type ResumeBlock = (typeof BLOCKS)[number];

/** What goes into one file. */
export const PARTS = ['all', 'resume', ...ESSAYS] as const;
export type Part = (typeof PARTS)[number];

export const applicationSchema = z.object({
  /** The employer or school applied to. */
  recipient: z.string().max(MAX_LINE).default(''),
  position: z.string().max(MAX_LINE).default(''),
  status: z.enum(STATUSES).default('draft'),
  template: z.enum(TEMPLATES).default('standard'),
  language: z.enum(DOCUMENT_LANGUAGES).default(KOREAN),
  order: z.enum(BLOCKS).array().max(BLOCKS.length).default([]),
  hidden: z.enum(BLOCKS).array().max(BLOCKS.length).default([]),
  /** The date under the closing statement. It is never today's by itself, so the same content gives the same file. */
  signedOn: optionalDay,
  introduction: questionsSchema.default([]),
  studyPlan: questionsSchema.default([]),
  jobPlan: questionsSchema.default([]),
});

export type Application = z.output<typeof applicationSchema>;

export const usualLanguageOf = (template: TemplateName): DocumentLanguage =>
  template === 'english' ? LAST_RESORT : KOREAN;

export function applicationIn(template: TemplateName = 'standard'): Application {
  return applicationSchema.parse({ template, language: usualLanguageOf(template) });
}

/** Every block once: those placed, then the others in their usual order. */
export const orderOf = ({ order }: Pick<Application, 'order'>): ResumeBlock[] => [...new Set([...order, ...BLOCKS])];

export const shownBlocks = (application: Application) =>
  orderOf(application).filter((block) => !application.hidden.includes(block));

export function essaysIn(application: Application, part: Part): Essay[] {
  return ESSAYS.filter((essay) => (part === 'all' ? application[essay].length > 0 : part === essay));
}

export const hasResume = (part: Part) => part === 'all' || part === 'resume';

/** Blind hiring and English CVs both leave out the photo and the birth date. */
export const showsAppearance = (template: TemplateName) => template === 'standard' || template === 'modern';
