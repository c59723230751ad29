// The English files give every text key its type, so a misspelt key fails to compile.
import type accounts from '#resources/languages/en/accounts.json';
import type catalog from '#resources/languages/en/catalog.json';
import type common from '#resources/languages/en/common.json';
import type counter from '#resources/languages/en/counter.json';
import type guides from '#resources/languages/en/guides.json';
import type marketplace from '#resources/languages/en/marketplace.json';
import type pdf from '#resources/languages/en/pdf.json';
import type phrasebook from '#resources/languages/en/phrasebook.json';
import type quote from '#resources/languages/en/quote.json';
import type reservations from '#resources/languages/en/reservations.json';
import type search from '#resources/languages/en/search.json';
import type sheets from '#resources/languages/en/sheets.json';
import type students from '#resources/languages/en/students.json';
import type sync from '#resources/languages/en/sync.json';

interface Resources {
  accounts: typeof accounts;
  catalog: typeof catalog;
  common: typeof common;
  counter: typeof counter;
  guides: typeof guides;
  marketplace: typeof marketplace;
  pdf: typeof pdf;
  phrasebook: typeof phrasebook;
  quote: typeof quote;
  reservations: typeof reservations;
  search: typeof search;
  sheets: typeof sheets;
  students: typeof students;
  sync: typeof sync;
}

export type Namespace = keyof Resources;

declare module 'i18next' {
  interface CustomTypeOptions {
    defaultNS: 'common';
    resources: Resources;
  }
}
