// The questions whose numbered answers fill the form.
import type { TFunction } from 'i18next';
import { addMonths, type Day } from '../calendar.ts';
import { networks } from './pricing/terms.ts';
import { idKinds, type Situation, visas } from './situation.ts';

export const formFields = [
  'id',
  'visa',
  'departure',
  'payment',
  'adult',
  'wants',
  'budget',
  'dataGb',
  'number',
  'currentCarrier',
] as const;
export type FormField = (typeof formFields)[number];

export interface Answer {
  label(t: TFunction<'phrasebook'>): string;
  value: Situation[FormField];
}

const yesOrNo: Answer[] = [
  { value: true, label: (t) => t('answers.yes') },
  { value: false, label: (t) => t('answers.no') },
];

/** For any other question. Nothing is filled: staff just read the answer. */
export const plainAnswers: Answer[] = [...yesOrNo, { value: undefined, label: (t) => t('answers.unsure') }];

type Named = (typeof idKinds | typeof visas)[number] | 'phone' | 'sim' | 'new' | 'keep';
const named = (values: readonly Named[]) =>
  values.map((value): Answer => ({ value, label: (t) => t(`answers.${value}`) }));

/** At most nine each, so that one key gives any answer. */
export function answersTo(field: FormField, today: Day): Answer[] {
  switch (field) {
    case 'id':
      return named(idKinds);
    case 'visa':
      return named(visas);
    case 'departure':
      return [
        ...[1, 3, 6, 10, 12, 18, 24, 36].map((count): Answer => ({
          value: addMonths(today, count),
          label: (t) => t('answers.months', { count }),
        })),
        { value: null, label: (t) => t('answers.staying') },
      ];
    case 'payment':
    case 'adult':
      return yesOrNo;
    case 'wants':
      return named(['phone', 'sim']);
    case 'budget':
      return [
        ...[30_000, 50_000, 70_000, 100_000].map((amount): Answer => ({
          value: amount,
          label: (t) => t('answers.upTo', { amount }),
        })),
        { value: null, label: (t) => t('answers.noLimit') },
      ];
    case 'dataGb':
      return [
        ...[3, 10, 30, 100].map((amount): Answer => ({
          value: amount,
          label: (t) => t('answers.gigabytes', { amount }),
        })),
        { value: null, label: (t) => t('answers.unlimited') },
      ];
    case 'number':
      return named(['new', 'keep']);
    case 'currentCarrier':
      return [
        { value: '', label: (t) => t('answers.noCarrier') },
        ...networks.map((value): Answer => ({ value, label: () => value })),
        { value: 'other', label: (t) => t('answers.other') },
      ];
  }
}
