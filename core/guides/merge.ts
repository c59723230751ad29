import { diff3Merge } from 'node-diff3';
import type { Edition, Part } from './structure.ts';
import { toMarkdown } from './to-markdown.ts';

/**
 * Typing that began on `base`, laid over a text that someone else has changed meanwhile.
 * Where both changed one block, both versions stay, one under the other, for a person to choose between.
 */
export function mergeEditions(base: Edition, mine: Edition, theirs: Edition): Edition {
  const title = mine.title === base.title ? theirs.title : mine.title;
  // Blocks that read alike are alike, though the editor and the Markdown reader spell their structure differently.
  const blocks = new Map<string, Part>();
  const keysOf = (edition: Edition) =>
    edition.blocks.map((block) => {
      const key = toMarkdown([block]);
      blocks.set(key, block);
      return key;
    });
  const [was, stored] = [keysOf(base), keysOf(theirs)];
  if (was.join('\n') === stored.join('\n')) return { title, blocks: mine.blocks };

  const merged = diff3Merge(keysOf(mine), was, stored).flatMap(({ ok = [], conflict }) =>
    conflict
      ? [...conflict.a, ...conflict.b.filter((key) => !conflict.o.includes(key) && !conflict.a.includes(key))]
      : ok,
  );
  return { title, blocks: merged.flatMap((key) => blocks.get(key) ?? []) };
}
