import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { editionFields, imageHash } from './structure.ts';

/** A published guide on the customer's window, which cannot ask the desk for pictures and so is given them. */
export const guideView = z.object({
  type: z.literal('guide'),
  title: z.string(),
  blocks: editionFields.blocks,
  locale: languageCode,
  fellBack: z.boolean(),
  outdated: z.boolean(),
  /** Screens that staff have moved it down, less those up: a customer's monitor has no mouse. */
  turned: z.int().optional(),
  images: z.record(imageHash, z.string().startsWith('data:image/')),
});
export type GuideView = z.output<typeof guideView>;
