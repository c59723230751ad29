// All that may pass between the staff's window and the customer's. The main process parses both ways with these, so a
// field that is not named here, such as a margin or a rebate, cannot reach the customer.
import { z } from 'zod';
import { answerReply, counterViews } from './counter/customer-view.ts';
import { guideView } from './guides/customer-view.ts';
import { languageCode } from './language/language.ts';

export const customerView = z.discriminatedUnion('type', [
  z.object({ type: z.literal('welcome') }),
  ...counterViews,
  guideView,
]);
export type CustomerView = z.output<typeof customerView>;

export const customerScreen = z.object({ language: languageCode, view: customerView });
export type CustomerScreen = z.output<typeof customerScreen>;

export const customerReply = z.discriminatedUnion('type', [
  z.object({ type: z.literal('language'), language: languageCode }),
  answerReply,
  z.object({ type: z.literal('swap') }),
  z.object({ type: z.literal('clear') }),
]);
export type CustomerReply = z.output<typeof customerReply>;
