import { z } from 'zod';
import shipped from '#resources/search/aliases.json' with { type: 'json' };
import { type Desk, perDesk } from '../desk.ts';
import { kind, type RowOf } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { Aliases } from './aliases.ts';
import type { Lexicon } from './expansion.ts';
import { Grammars } from './grammar.ts';

export const aliasNames = z.array(z.string().trim().min(1).max(80)).max(20);

/** Names that find one another. A record with the id of a shipped group replaces it; one with no names hides it. */
export const alias = kind({
  name: 'alias',
  area: 'guides',
  server: { read: 'true', site: 'read' },
  schema: z.object({ names: aliasNames }),
});

export type AliasGroup = RowOf<typeof alias> & { isShipped: boolean };

const SHIPPED = new Map(shipped.map((names) => [`shipped:${names[0]}`, names]));

/** The organisation's own groups first, then the shipped ones. */
export function aliasGroups(store: Store): AliasGroup[] {
  const edited = new Map(store.all(alias).map(({ id, names }) => [id, names]));
  const own = [...edited].filter(([id]) => !SHIPPED.has(id)).toReversed();
  return [...own, ...SHIPPED]
    .map(([id, names]) => ({ id, names: edited.get(id) ?? names, isShipped: !edited.has(id) }))
    .filter(({ names }) => names.length > 0);
}

const remembered = perDesk(({ store }) => {
  const known: { grammars?: Grammars; aliases?: Aliases; edits?: unknown } = {};
  store.topics.on('change', (topics) => topics.includes('languages') && delete known.grammars);
  return known;
});

/** The desk's grammars and aliases, as they are now. */
export function lexiconOf(desk: Desk): Lexicon {
  const known = remembered(desk);
  const edits = desk.store.all(alias);
  if (!known.aliases || known.edits !== edits)
    known.aliases = new Aliases(aliasGroups(desk.store).map(({ names }) => names));
  known.edits = edits;
  known.grammars ??= new Grammars(desk.host.languages.list());
  return { grammars: known.grammars, aliases: known.aliases };
}
