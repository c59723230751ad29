import { SECTIONS } from '#core/students/sections.ts';

/** Where each kind's own screens keep the labels of its fields, so that a conflict names them in the same words. */
const LABELS: Record<string, string[]> = {
  account: ['accounts:people.', 'accounts:trail.'],
  add_on: ['catalog:addOn.', 'catalog:fields.'],
  carrier_terms: ['counter:terms.', 'counter:settings.'],
  contact: ['counter:contact.'],
  dealer: ['catalog:layout.', 'catalog:fields.', 'sheets:'],
  eligibility_rule: ['counter:rules.', 'counter:rules.when.'],
  guide: ['guides:new.'],
  guide_draft: ['guides:new.'],
  guide_term: ['guides:glossary.'],
  listing: ['marketplace:form.', 'marketplace:dashboard.'],
  listing_rule: ['marketplace:rules.'],
  offer_edit: ['catalog:fields.', 'catalog:import.'],
  official_form: ['students:forms.'],
  phrase: ['counter:phrasebook.'],
  price_sheet: ['catalog:sheetStates.'],
  reservable: ['reservations:items.', 'reservations:stock.', 'catalog:fields.', 'reservations:'],
  reservation: ['reservations:'],
  seller_suspension: ['marketplace:dashboard.'],
  stock_movement: ['reservations:'],
  student: ['students:section.', 'students:field.'],
  student_application: ['students:application.', 'students:essay.', 'students:question.'],
  visit: [
    'counter:situation.',
    'counter:lines.',
    'counter:steps.',
    'counter:visit.',
    'counter:visits.',
    'catalog:fields.',
  ],
};

/** The entries of a résumé have JSON Resume's keys, and labels of our own. */
const ENTRY_FIELDS = Object.values(SECTIONS).flat();

/** The texts that may name a field. The first that exists does. */
export function labelKeysOf(kind: string, field: string): string[] {
  const own = ['sync:fields.', ...(LABELS[kind] ?? [])].map((group) => group + field);
  const inEntry = kind === 'student' && ENTRY_FIELDS.find(({ key }) => key === field);
  return inEntry ? [...own, `students:field.${inEntry.label}`] : own;
}

export const LABEL_NAMESPACES = [
  ...new Set(Object.values(LABELS).flatMap((groups) => groups.map((group) => group.split(':')[0]!))),
];
