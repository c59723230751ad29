// An editor's work on one guide: drafts, publishing a language at a time, and its history.
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { byId, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { idOf } from '../store/kind.ts';
import { statesOf } from './coverage.ts';
import { fingerprintOf } from './fingerprint.ts';
import { details, guideFields, languagesOf, slug } from './guide.ts';
import { draft, guide, revision } from './kinds.ts';
import { inLanguage, requireGuide } from './library.ts';
import { isKnown, manuscriptOf, publishDraft, saveDraft } from './manuscript.ts';
import { mergeEditions } from './merge.ts';
import { checkImage, fetchImages } from './pictures.ts';
import { NEWEST_FIRST, publish, remember } from './publishing.ts';
import { type Edition, editionFields, imagesIn } from './structure.ts';
import { summaryOf } from './summaries.ts';

const HISTORY_SHOWN = 100;

export const editingOperations = {
  create: operation({
    input: inLanguage.extend({ slug: slug.optional(), title: editionFields.title.trim().min(1), ...details.shape }),
    permission: 'edit',
    run: ({ slug: id = `guide-${randomBytes(4).toString('hex')}`, language, title, ...shared }, { write, store }) =>
      write((tx) => {
        if (isKnown(store, id)) throw new Refusal('guides.slugTaken', { slug: id });
        return tx.put(draft, { slug: id, language, title, blocks: [], details: shared }).slug;
      }),
  }),

  /** One language of a guide, as the editor shows it beside its source. */
  open: operation({
    input: z.object({ slug, language: languageCode.optional() }),
    permission: 'edit',
    run(input, { store, languages }) {
      const manuscript = manuscriptOf(store, input.slug);
      const { authored, source, published, drafts } = manuscript;
      const language = input.language ?? authored;
      const written = manuscript.draftIn(language);
      const { title = '', blocks = [] } = manuscript.textIn(language) ?? {};
      const basis = manuscript.basisIn(language);
      const sourceMoved = basis !== undefined && basis !== fingerprintOf(source);
      const past = sourceMoved
        ? store.find(revision, `${NEWEST_FIRST} LIMIT ${HISTORY_SHOWN}`, input.slug, authored)
        : [];
      const codes = [...new Set([authored, ...languages.list().map(({ code }) => code), language])];
      const drafted = drafts.map((each) => each.language);
      return {
        slug: input.slug,
        language,
        authored,
        details: manuscript.details,
        states: statesOf(published && summaryOf(published), drafted, codes),
        text: { title, blocks } satisfies Edition,
        /** The record whose way to the server the editor is told of. */
        record: written ? { kind: draft.name, id: written.id } : { kind: guide.name, id: input.slug },
        hasDraft: written !== undefined,
        isPublished: manuscript.publishedIn(language) !== undefined,
        source,
        basis,
        sourceMoved,
        /** The source as it was when this was translated, where the history has it. */
        earlierSource: past.find((each) => fingerprintOf(each) === basis) ?? null,
      };
    },
  }),

  saveDraft: operation({
    input: inLanguage.extend({ ...editionFields, base: z.object(editionFields).optional() }),
    permission: 'edit',
    run: ({ slug: id, language, base, ...typed }, { write, store }) =>
      write((tx) => {
        const stored = manuscriptOf(store, id).textIn(language);
        saveDraft(tx, id, language, base && stored ? mergeEditions(base, typed, stored) : typed);
      }),
  }),

  /** Gives the draft back, for `putBack`. */
  discardDraft: operation({
    input: inLanguage,
    permission: 'edit',
    run: (input, { write, store }) =>
      write((tx) => {
        const discarded = store.require(draft, idOf(draft, input));
        tx.remove(draft, discarded.id);
        return { drafts: [discarded] };
      }),
  }),

  publish: operation({
    input: inLanguage,
    permission: 'edit',
    async run(input, { desk, write, person }) {
      // A draft from another desk names pictures that only the server may have.
      await fetchImages(desk, imagesIn(desk.store.get(draft, idOf(draft, input))?.blocks ?? []), true);
      await write((tx) => publishDraft(tx, input.slug, input.language, person.name));
    },
  }),

  /** Says that a translation agrees with the source that the editor was shown, which may have moved again since. */
  confirm: operation({
    input: inLanguage.extend({ source: z.string() }),
    permission: 'edit',
    run: ({ slug: id, language, source }, { write, store }) =>
      write((tx) => {
        const written = manuscriptOf(store, id).draftIn(language);
        if (written) tx.patch(draft, written.id, { basis: source });
        else publish(tx, { slug: id, basis: { [language]: source } });
      }),
  }),

  /** Takes a language from readers and keeps it as a draft. Without its source, the whole guide goes. */
  withdraw: operation({
    input: inLanguage,
    permission: 'edit',
    run: ({ slug: id, language }, { write, store }) =>
      write((tx) => {
        const { authored, details: shared, textIn } = manuscriptOf(store, id);
        const withdrawn = language === authored ? languagesOf(requireGuide(store, id)) : [language];
        for (const each of withdrawn) {
          const text = textIn(each);
          const kept = text && saveDraft(tx, id, each, text);
          if (kept && each === authored) tx.patch(draft, kept.id, { details: shared });
        }
        const blank = Object.fromEntries(withdrawn.map((each) => [each, '']));
        publish(tx, { slug: id, title: blank, body: blank });
      }),
  }),

  setDetails: operation({
    input: details.extend({ slug }),
    permission: 'edit',
    run: ({ slug: id, ...changes }, { write, store }) =>
      write((tx) => {
        const { published, authored, details: shared } = manuscriptOf(store, id);
        if (published) publish(tx, { slug: id, ...changes });
        else tx.patch(draft, idOf(draft, { slug: id, language: authored }), { details: { ...shared, ...changes } });
      }),
  }),

  /** Gives all that it removed, for `putBack`. The history stays. */
  remove: operation({
    input: z.object({ slug }),
    permission: 'edit',
    run: ({ slug: id }, { write, store }) =>
      write((tx) => {
        const { published, drafts } = manuscriptOf(store, id);
        for (const each of drafts) tx.remove(draft, each.id);
        if (published) for (const language of languagesOf(published)) remember(tx, published, language, null);
        tx.remove(guide, id);
        return { published, drafts };
      }),
  }),

  putBack: operation({
    input: z.object({ published: guideFields.optional(), drafts: z.array(draft.schema) }),
    permission: 'edit',
    run: ({ published, drafts }, { write }) =>
      write((tx) => {
        if (published) publish(tx, { ...published, publishedAt: published.publishedAt ?? undefined });
        for (const each of drafts) tx.put(draft, each);
      }),
  }),

  history: operation({
    input: inLanguage,
    permission: 'edit',
    run: ({ slug: id, language }, { store }) =>
      store.find(revision, `${NEWEST_FIRST} LIMIT ${HISTORY_SHOWN}`, id, language),
  }),

  /** Makes an earlier text the draft, so that readers see nothing until it is published. */
  restore: operation({
    input: byId,
    permission: 'edit',
    run: ({ id }, { write, store }) =>
      write((tx) => {
        const past = store.require(revision, id);
        saveDraft(tx, past.slug, past.language, past, past.basis ?? undefined);
      }),
  }),

  addImage: operation({
    input: z.object({ bytes: z.instanceof(Uint8Array) }),
    permission: 'edit',
    run: ({ bytes }, { write }) => write((tx) => tx.attach(draft, checkImage(bytes))),
  }),
};
