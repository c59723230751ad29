import type { Failure } from '../../refusal.ts';
import type { Application } from '../application.ts';
import type { Profile } from '../profile.ts';

/** One student as a file tells of them. Fields that it is silent on are left out. */
export interface Incoming {
  /** Given only by a prefilled intake workbook. */
  id?: string;
  fields: Partial<Profile>;
  /** Used only where the student has no education yet, since a class list knows less than a history. */
  enrolment?: Profile['education'][number];
  applications?: Application[];
}

export interface Arrival {
  students: Incoming[];
  problems: Failure[];
  problemCount: number;
}
