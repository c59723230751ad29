import { accounts } from './accounts/area.ts';
import type { TableOf } from './area.ts';
import { catalog } from './catalog/area.ts';
import { counter } from './counter/area.ts';
import { guides } from './guides/area.ts';
import { languagePacks } from './language/area.ts';
import { marketplace } from './marketplace/area.ts';
import { popularity } from './popularity/area.ts';
import { reservations } from './reservations/area.ts';
import { search } from './search/area.ts';
import { sheets } from './sheets/area.ts';
import { students } from './students/area.ts';
import { sync } from './sync/area.ts';
import { workplace } from './workplace/area.ts';

/** The whole domain. Samples are added in this order, so an area follows those whose records it names. */
export const AREAS = [
  workplace,
  accounts,
  sync,
  languagePacks,
  search,
  popularity,
  sheets,
  catalog,
  counter,
  reservations,
  guides,
  students,
  marketplace,
] as const;

/** Every operation by its name. The window's client and the command line take their types from it. */
export type CoreOperations = TableOf<(typeof AREAS)[number]>;
