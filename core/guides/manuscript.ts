// A guide as its editors have it: what is published, and the drafts on top.
import { Refusal } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { type Fingerprint, fingerprintOf } from './fingerprint.ts';
import { authoredOf, detailsOf, editionOf } from './guide.ts';
import { type Draft, draft, guide } from './kinds.ts';
import { keepImages } from './pictures.ts';
import { publish, remember } from './publishing.ts';
import { type Edition, imagesIn, LIMITS, oneLine } from './structure.ts';
import { toMarkdown } from './to-markdown.ts';

export const isKnown = (store: Store, id: string) =>
  store.count(guide, 'WHERE id = ?', id) + store.count(draft, 'WHERE slug = ?', id) > 0;

/** All that there is of a guide, published or not. */
export function manuscriptOf(store: Store, id: string) {
  const published = store.get(guide, id);
  const drafts = store.find(draft, 'WHERE slug = ?', id);
  const first = drafts.find((each) => each.details) ?? drafts[0];
  const authored = published ? authoredOf(published) : first?.language;
  if (!authored) throw new Refusal('guides.noSuchGuide', { slug: id });
  const draftIn = (language: string) => drafts.find((each) => each.language === language);
  const publishedIn = (language: string) => published && editionOf(published, language);
  const textIn = (language: string): Edition | undefined => draftIn(language) ?? publishedIn(language);
  const { title = '', blocks = [] } = publishedIn(authored) ?? draftIn(authored) ?? {};
  const source: Edition = { title, blocks };

  /** What a translation was made from. One that is only beginning follows the source as it is. */
  const basisIn = (language: string): Fingerprint | undefined =>
    language === authored
      ? undefined
      : (draftIn(language)?.basis ?? published?.basis?.[language] ?? fingerprintOf(source));
  const shared = detailsOf(published ?? first?.details ?? {});
  return { slug: id, published, drafts, authored, source, details: shared, draftIn, publishedIn, textIn, basisIn };
}

export function saveDraft(tx: Transaction, id: string, language: string, text: Edition, basis?: Fingerprint): Draft {
  const { draftIn, basisIn } = manuscriptOf(tx.store, id);
  const { title, blocks } = text;
  keepImages(tx, draft, imagesIn(blocks));
  return tx.put(draft, { ...draftIn(language), slug: id, language, title, blocks, basis: basis ?? basisIn(language) });
}

export function publishDraft(tx: Transaction, id: string, language: string, by: string): void {
  const { published, authored, details: shared, draftIn, basisIn } = manuscriptOf(tx.store, id);
  const written = draftIn(language);
  if (!written) return;
  if (!published && language !== authored) throw new Refusal('guides.sourceFirst');
  const body = toMarkdown(written.blocks);
  const title = oneLine(written.title);
  if (!title || !body) throw new Refusal('guides.incomplete');
  if (body.length > LIMITS.body) throw new Refusal('guides.tooLong', { limit: LIMITS.body });
  const basis = basisIn(language);
  publish(tx, {
    slug: id,
    authored,
    ...shared,
    title: { [language]: title },
    body: { [language]: body },
    basis: basis ? { [language]: basis } : undefined,
    publishedAt: { [language]: tx.now },
  });
  remember(tx, tx.store.require(guide, id), language, by);
  tx.remove(draft, written.id);
}
