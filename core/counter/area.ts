import { area } from '../area.ts';
import { HOUR } from '../calendar.ts';
import { afterSaleOperations } from './after-sale.ts';
import { contactKind, followUpKind, quoteKind, saleKind, visitKind } from './kinds.ts';
import { phrasebookOperations, phraseKind } from './phrasebook.ts';
import { policyOperations, ruleKind, termsKind } from './policy.ts';
import { printingOperations } from './printing.ts';
import { quoteOperations } from './quotes.ts';
import { sampleVisits } from './sample.ts';
import { shortlistOperations } from './shortlist.ts';
import { closeForgottenVisits, visitOperations } from './visits.ts';

export const counter = area({
  name: 'counter',
  kinds: [termsKind, ruleKind, phraseKind, contactKind, visitKind, quoteKind, saleKind, followUpKind],
  operations: {
    ...visitOperations,
    ...shortlistOperations,
    ...quoteOperations,
    ...printingOperations,
    ...afterSaleOperations,
    ...policyOperations,
    ...phrasebookOperations,
  },
  sample: sampleVisits,
  start: (desk) => desk.every(6 * HOUR, () => closeForgottenVisits(desk.store)),
});
