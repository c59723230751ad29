// What every step of a consultation is given.
import type { Setting } from '#core/counter/proposal.ts';
import type { Consultation, Step } from '#core/counter/visit.ts';
import type { Output } from '../../controls/operations.ts';

export type Edit = (change: Partial<Consultation> | ((visit: Consultation) => Partial<Consultation>)) => void;

export interface Talk {
  visit: Consultation;
  edit: Edit;
  goTo(step: Step): void;
  /** The customer's. */
  language: string;
  setting: Setting;
  policy: Output<'counter.policy'>;
  /** The phrasebook has the customer's window for now. */
  yielding: boolean;
}
