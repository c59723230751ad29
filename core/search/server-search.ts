import type { Desk } from '../desk.ts';
import { columnsOf, quoted, tableOf } from '../server/columns.ts';
import { askServer } from '../server/membership.ts';
import type { Kind, Row } from '../store/kind.ts';
import { expand, type Query } from './expansion.ts';
import { otherLayouts } from './keyboard.ts';
import { lexiconOf } from './lexicon.ts';
import type { Shortfall } from './shortfall.ts';
import { PAGE, type SearchOptions } from './tiers.ts';
import { serverQueryOf } from './ts-query.ts';

/** The server's order is rough, as that of the desk's index is, so a few more than a page are fetched. */
const SPARE = 4;

export interface ServerSearchOptions extends SearchOptions {
  /** One of the table's `shelves`, so that the server offers no page of what would be filtered out. */
  shelf?: string;
}

/** The server's records that may answer a query, or undefined if the desk is alone or the server is silent. */
export async function serverCandidates(
  desk: Desk,
  kind: Kind,
  typed: string,
  { language, limit = PAGE, shelf = '' }: ServerSearchOptions,
  shortfallFor: (query: Query, page: number) => Shortfall,
): Promise<Row[] | undefined> {
  const lexicon = lexiconOf(desk);
  const query = expand(typed, language, lexicon);
  const { terms, spellings } = shortfallFor(query, limit);
  const { every, initials } = serverQueryOf(query);
  const { some } = serverQueryOf({ ...query, terms });
  const retyped = otherLayouts(typed, lexicon.grammars.keyboards).flatMap(
    (reading) => serverQueryOf(expand(reading, language, lexicon)).every ?? [],
  );
  const fields = columnsOf(kind).map(({ field, name }) => `${name} AS ${quoted(field)}`);
  const rows = await askServer<{ record: Row }>(
    desk,
    `SELECT to_json(found) AS record FROM (
       SELECT id, ${fields.join(', ')} FROM ${tableOf(kind)}
       WHERE id = ANY (ARRAY(SELECT changgu.${kind.name}_candidates($1, $2, $3, $4, $5, $6)))) found`,
    [every, [...some, ...retyped], initials, spellings ? query.text : '', limit + SPARE, shelf],
  );
  return rows?.map(({ record }) => record);
}
