// Every change to what readers see goes through `publish`, whether an editor or a file makes it.
import type { Translated } from '../language/translated.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Fingerprint } from './fingerprint.ts';
import { authoredOf, type Details, editionOf, type Guide, languagesOf, sourceFingerprintOf } from './guide.ts';
import { guide, imagesOf, revision } from './kinds.ts';
import { keepImages } from './pictures.ts';
import { imagesIn, LIMITS } from './structure.ts';

export interface Publication extends Details {
  slug: string;
  authored?: string | null;
  /** Only the given languages change. A blank text takes that one away. */
  title?: Guide['title'];
  body?: Guide['body'];
  /** What a translation was made from, where that is known. Else a changed one follows the source as it now is. */
  basis?: Translated<Fingerprint> | null;
  publishedAt?: Translated<number>;
}

const differs = (one: Guide, other: Guide, language: string) =>
  one.title[language] !== other.title[language] || one.body[language] !== other.body[language];

function withTexts(field: Guide['title'], changes: Guide['title'] = {}): Guide['title'] {
  const entries = Object.entries({ ...field, ...changes });
  return Object.fromEntries(entries.filter(([language, text]) => text?.trim() || !(language in changes)));
}

/** The guide once a publication is applied to it. */
function revised(stored: Guide | undefined, change: Publication): Guide {
  const before: Guide = stored ?? { slug: change.slug, title: {}, body: {} };
  const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
  const texts = { title: withTexts(before.title, change.title), body: withTexts(before.body, change.body) };
  const after: Guide = { ...before, ...given, ...texts };
  const authored = change.authored ?? authoredOf(stored ?? after);
  const sameSource = stored !== undefined && authoredOf(stored) === authored;
  const source = sourceFingerprintOf({ ...after, authored });

  const basis: Translated<Fingerprint> = {};
  const publishedAt: Translated<number> = {};
  for (const language of languagesOf(after)) {
    const untouched = !differs(before, after, language);
    const at = change.publishedAt?.[language] ?? (untouched ? before.publishedAt?.[language] : undefined);
    if (at !== undefined) publishedAt[language] = at;
    if (language === authored) continue;
    const earlier = untouched && sameSource ? before.basis?.[language] : source;
    // One that another program wrote has no basis. It gets one when its source is about to change, and no sooner.
    const made =
      change.basis?.[language] ?? earlier ?? (differs(before, after, authored) && sourceFingerprintOf(before));
    if (made) basis[language] = made;
  }
  return { ...after, authored, basis, publishedAt };
}

/** Applies a publication, and keeps each text that it replaces in the history. A guide left with no text is removed. */
export function publish(tx: Transaction, change: Publication): 'added' | 'updated' | 'unchanged' {
  const before = tx.store.get(guide, change.slug);
  const after = revised(before, change);
  if (before) {
    const replaced = languagesOf(before).filter((code) => differs(before, after, code));
    for (const language of replaced) remember(tx, before, language, null);
  }
  if (languagesOf(after).length === 0) {
    tx.remove(guide, change.slug);
    return 'updated';
  }
  keepImages(tx, guide, imagesOf(after));
  const saved = tx.put(guide, after);
  if (!before) return 'added';
  return JSON.stringify(saved) === JSON.stringify(before) ? 'unchanged' : 'updated';
}

/** Adds the published text of one language to the history, unless that already ends with it. */
export function remember(tx: Transaction, published: Guide, language: string, by: string | null): void {
  const edition = editionOf(published, language);
  if (!edition) return;
  const { slug } = published;
  const fields = {
    slug,
    language,
    ...edition,
    title: edition.title.slice(0, LIMITS.title),
    basis: published.basis?.[language],
    at: tx.now,
    by,
  };
  const [last] = tx.store.find(revision, `${NEWEST_FIRST} LIMIT 1`, slug, language);
  const { title, blocks } = revision.schema.parse(fields);
  if (last && JSON.stringify([last.title, last.blocks]) === JSON.stringify([title, blocks])) return;
  keepImages(tx, revision, imagesIn(blocks));
  tx.put(revision, fields);
}

export const NEWEST_FIRST = 'WHERE slug = ? AND language = ? ORDER BY at DESC, row DESC';
