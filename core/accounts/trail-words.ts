// How the audit trail is put into words, on screen and in its export.
import type { TFunction } from 'i18next';

/** People think of fewer things than there are kinds. Each subject takes the kinds whose names start like this. */
const KINDS = {
  student: /^(student|official_form)/,
  contact: /^contact/,
  quote: /^(visit|quote|sale|follow_up)/,
  reservation: /^(reserv|stock)/,
  payment: /^(payment|day_closing)/,
  price: /^(price|offer|add_on|dealer|carrier|eligibility)/,
  guide: /^(guide|alias|search)/,
  listing: /^(listing|seller)/,
  account: /^account/,
  other: /^/,
};

export type Subject = keyof typeof KINDS;
export const SUBJECTS = Object.keys(KINDS) as Subject[];

export function subjectOf({ kind }: { kind: string }): Subject {
  return SUBJECTS.find((subject) => KINDS[subject].test(kind)) ?? 'other';
}

/** Who did it: a person by name, or else the app itself, a recovery key or whoever tried the sample desk. */
export function actorOf({ person, name }: { person: string; name: string | null }, t: TFunction<'accounts'>): string {
  if (person === 'stranger') return '—';
  if (person === 'recovery') return t('key.title');
  if (person === 'guest') return t('trail.guest');
  return name ?? (person === 'app' ? t('trail.app') : person);
}

/** In place of ids, for a list or a search over all records of a kind. */
export const WHOLE_LIST = '*';
