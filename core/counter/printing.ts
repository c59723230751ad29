// The counter's sheets as PDFs, and a quote from a file with no desk.
import { z } from 'zod';
import { day } from '../calendar.ts';
import { KOREAN, languageCode } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';
import { byId, file, type NamedFile, operation, standalone } from '../operation.ts';
import type { PdfDocument } from '../pdf/document.ts';
import { makePdf } from '../pdf/engine.ts';
import { safeFileName } from '../pdf/file-name.ts';
import { Refusal } from '../refusal.ts';
import { survey } from './eligibility/assess.ts';
import { quoteKind } from './kinds.ts';
import { rulesIn, shop } from './policy.ts';
import { dealSchema } from './pricing/deal.ts';
import { figuresOf } from './pricing/figures.ts';
import { termsSchema } from './pricing/terms.ts';
import { usualMonths } from './proposal.ts';
import { shopSchema } from './quote.ts';
import { Bilingual } from './sheets/bilingual.ts';
import { bringSheet } from './sheets/bring-sheet.ts';
import { leavingSheet } from './sheets/leaving-sheet.ts';
import { quoteSheet } from './sheets/quote-sheet.ts';
import { situationSchema } from './situation.ts';

const largestRequest = 100_000;
const name = z.string().max(120).default('');

/** A deal, with what only the sheet needs. A misspelt field is refused, since it would silently change the price. */
const requestSchema = dealSchema.extend({
  terms: termsSchema.strict().prefault({}),
  names: z.strictObject({ carrier: name, model: name, storage: name, plan: name }).prefault({}),
  shop: shopSchema.prefault({}),
  validUntil: day.optional(),
});

function readRequest({ name, bytes }: NamedFile) {
  if (bytes.length > largestRequest)
    throw new Refusal('common.fileTooLarge', { name, megabytes: largestRequest / 1e6 });
  try {
    return requestSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw cause instanceof SyntaxError ? new Refusal('counter.notJson', { name }, { cause }) : cause;
  }
}

async function sheet(document: PdfDocument, number: string, languages: Languages) {
  return { name: safeFileName(`${document.title} ${number}`, 'pdf'), bytes: await makePdf(document, languages) };
}

export const printingOperations = {
  price: standalone({
    input: z.object({ file }),
    run({ file }) {
      const request = readRequest(file);
      return figuresOf(request, request.terms);
    },
  }),

  priceSheet: standalone({
    input: z.object({ file, language: languageCode }),
    background: true,
    run({ file, language }, { languages }) {
      const { terms, names, shop, validUntil, ...deal } = readRequest(file);
      const model = names.model || (deal.device ? languages.t(KOREAN, 'quote')('sections.device') : '');
      const priced = { offer: { ...names, model, data: null }, deal, figures: figuresOf(deal, terms) };
      return makePdf(quoteSheet({ ...priced, shop, validUntil }, new Bilingual(languages, language)), languages);
    },
  }),

  quoteSheet: operation({
    input: byId,
    permission: 'serve',
    background: true,
    run({ id }, { store, languages }) {
      const quote = store.require(quoteKind, id);
      return sheet(quoteSheet(quote, new Bilingual(languages, quote.language)), quote.number, languages);
    },
  }),

  leavingSheet: operation({
    input: byId.extend({ activation: day, departure: day }),
    permission: 'serve',
    background: true,
    run({ id, ...days }, { store, languages }) {
      const quote = store.require(quoteKind, id);
      return sheet(leavingSheet(quote, days, new Bilingual(languages, quote.language)), quote.number, languages);
    },
  }),

  bringSheet: operation({
    input: z.object({ situation: situationSchema, carriers: z.array(z.string()).max(200), language: languageCode }),
    permission: 'serve',
    background: true,
    run({ situation, carriers, language }, { store, languages, today }) {
      const findings = survey(rulesIn(store), situation, carriers, usualMonths, today);
      return sheet(
        bringSheet(findings, store.setting(shop), today, new Bilingual(languages, language)),
        today,
        languages,
      );
    },
  }),
};
