import type { Context } from '../../operation.ts';
import type { Consent, ConsentPurpose } from '../consent.ts';
import { retentionDays } from './retention.ts';

/** What a person is asked to agree to, in their language, with the retention time that is in force. */
export function consentIn(
  { store, languages, person, now }: Pick<Context, 'store' | 'languages' | 'person' | 'now'>,
  purpose: ConsentPurpose,
  language: string,
): Consent {
  const wording = languages.t(language, 'accounts')(`consent.${purpose}`, { days: retentionDays(store, purpose) });
  return { wording, language, at: now, takenBy: person.id };
}
