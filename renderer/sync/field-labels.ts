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
  stock_movement: ['reservations:', 'reservations:stock.'],
  student: ['students:section.', 'students:field.'],
  student_application: ['students:application.', 'students:essay.', 'students:question.'],
  visit: [
    'counter:situation.',
    'counter:lines.',
    'counter:steps.',
    'counter:visit.',
    'counter:visits.',
    'counter:compare.',
    'catalog:fields.',
  ],
};

/** The entries of a résumé have JSON Resume's keys, and labels of our own. */
const ENTRY_FIELDS = Object.values(SECTIONS).flat();

const LABELLED_AS = new Map(
  Object.entries({ reasons: 'reason', cause: 'reason', state: 'status', by: 'author', reporter: 'author' }),
);

/** The texts that may name a field. The first that exists does. */
export function labelKeysOf(kind: string, field: string): string[] {
  const own = ['sync:fields.', ...(LABELS[kind] ?? [])].map((group) => group + (LABELLED_AS.get(field) ?? field));
  const inEntry = kind === 'student' && ENTRY_FIELDS.find(({ key }) => key === field);
  return inEntry ? [...own, `students:field.${inEntry.label}`] : own;
}

/** The fields, at any depth of a record, that hold a choice and not a text, by where its names are kept. */
const CHOICES: Record<string, string[]> = {
  'accounts:roles.': ['account.roles'],
  'catalog:addOn.': ['add_on.period'],
  'catalog:billings.': ['offer_edit.billing', 'visit.billing'],
  'catalog:fields.': ['dealer.cells', 'dealer.header', 'dealer.role'],
  'catalog:signups.': ['offer_edit.signup', 'visit.signup'],
  'counter:confirm.by.': ['visit.by'],
  'counter:followUps.reasons.': ['follow_up.reason'],
  'counter:steps.': ['visit.step'],
  'counter:terms.roundings.': ['instalment', 'bill', 'clawback'].map((each) => `carrier_terms.${each}Rounding`),
  'counter:visits.': ['visit.status'],
  'marketplace:categories.': ['listing.category'],
  'marketplace:conditions.': ['listing.condition'],
  'marketplace:flags.': ['listing_rule.type'],
  'marketplace:reasons.': ['listing.reason', 'listing.reasons'],
  'marketplace:rules.': ['listing_rule.type'],
  'marketplace:statuses.': ['listing.status', 'listing.verdict'],
  'phrasebook:answers.': ['eligibility_rule.ids', 'visit.id', 'visit.wants', 'visit.number'],
  'phrasebook:topics.': ['phrase.topic'],
  'quote:benefits.': ['visit.benefit'],
  'quote:fallbacks.': ['eligibility_rule.fallback'],
  'quote:papers.': ['eligibility_rule.bring'],
  'quote:periods.': ['visit.period'],
  'quote:promises.': ['visit.usual'],
  'quote:services.': ['eligibility_rule.subject'],
  'quote:terms.': ['visit.kind'],
  'quote:verdicts.': ['eligibility_rule.verdict'],
  'reservations:movements.': ['stock_movement.type'],
  'reservations:standings.': ['reservation.status', 'reservation.state'],
  'reservations:types.': ['reservable.type', 'reservation.type'],
  'students:rule.': ['student_application.rule'],
  'students:section.': ['student_application.order', 'student_application.hidden'],
  'students:status.': ['student_application.status'],
  'students:template.': ['student_application.template'],
  'sync:values.': [
    'visit.status',
    'stock_movement.review',
    'reservation.status',
    'reservation.state',
    'reservation.by',
  ],
};

/** The texts that may name a field's value; none where people type it. */
export const valueKeysOf = (kind: string, field: string, value: string) =>
  Object.entries(CHOICES).flatMap(([group, fields]) => (fields.includes(`${kind}.${field}`) ? group + value : []));

/** Kept within a record for the program's own use, such as what an undo would bring back. */
export const isBookkeeping = (kind: string, field: string) =>
  kind === 'listing' && ['reviewer', 'waited', 'undo'].includes(field);

export const LABEL_NAMESPACES = [
  ...new Set([...Object.values(LABELS).flat(), ...Object.keys(CHOICES)].map((group) => group.split(':')[0]!)),
];
