// The shipped phrases are content in each language's folder. A record holds only what a manager has changed.
import { z } from 'zod';
import { LAST_RESORT, languageCode } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';
import { nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { memorySearch } from '../search/in-memory.ts';
import { kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { type Phrase, phraseSchema, slotsIn, topics } from './phrase.ts';

export const phraseKind = kind({ name: 'phrase', area: 'counter', schema: phraseSchema, key: ['code'] });

type Texts = { [key: string]: string | Texts };

function flatten(texts: Texts, prefix = ''): [code: string, text: string][] {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** Keys are `form.FIELD`, `say.TOPIC.NAME` and `ask.TOPIC.NAME`. */
function shippedPhrases(languages: Languages): Map<string, Phrase> {
  const read = (code: string) => new Map(flatten((languages.read(code, 'phrasebook') ?? {}) as Texts));
  const books = languages.list().map(({ code }) => [code, read(code)] as const);
  const phrases = new Map<string, Phrase>();
  for (const code of read(LAST_RESORT).keys()) {
    const [group, name] = code.split('.');
    const topic = topics.find((each) => each === (group === 'say' || group === 'ask' ? name : group));
    const texts = Object.fromEntries(
      books.flatMap(([language, book]) => (book.has(code) ? [[language, book.get(code)!]] : [])),
    );
    if (topic) phrases.set(code, { code, topic, asks: group !== 'say', texts, hidden: false });
  }
  return phrases;
}

function phrasebook(store: Store, languages: Languages) {
  const shipped = shippedPhrases(languages);
  const edits = new Map(store.all(phraseKind).map((edit) => [edit.code, edit]));
  return [...new Set([...shipped.keys(), ...edits.keys()])]
    .map((code) => {
      const [original, edit] = [shipped.get(code), edits.get(code)];
      const phrase = { ...(edit ?? original!), texts: { ...original?.texts, ...edit?.texts } };
      return { ...phrase, id: code, shipped: original !== undefined, edited: edit !== undefined };
    })
    .sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic));
}

const findPhrases = memorySearch<{ id: string; text: string }>(({ text }) => ({ title: text }));

export const phrasebookOperations = {
  phrases: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { store, languages }) => phrasebook(store, languages),
  }),

  /** The codes of the phrases that match in the language staff read, best first. */
  findPhrases: operation({
    input: z.object({ query: z.string().max(200), language: languageCode }),
    permission: 'serve',
    run({ query, language }, { desk, store, languages }) {
      const texts = phrasebook(store, languages).map(({ id, texts }) => ({
        id,
        text: texts[language] ?? Object.values(texts).join(' '),
      }));
      const { matches, similar } = findPhrases(desk, texts, query, { language, limit: 40 });
      return [...matches, ...similar].map(({ id }) => id);
    },
  }),

  savePhrase: operation({
    input: phraseSchema,
    permission: 'manage',
    run(phrase, { write, languages }) {
      const original = shippedPhrases(languages).get(phrase.code)?.texts;
      const written = Object.entries(phrase.texts).filter(([, text]) => text.trim() !== '');
      const whole = Object.values({ ...original, ...Object.fromEntries(written) });
      if (whole.length === 0) throw new Refusal('counter.emptyPhrase');
      // Otherwise staff would read an amount that the customer is never shown.
      if (new Set(whole.map((text) => slotsIn(text).join())).size > 1) throw new Refusal('counter.slotsDiffer');
      const texts = Object.fromEntries(written.filter(([language, text]) => text !== original?.[language]));
      return write((tx) => tx.put(phraseKind, { ...phrase, texts }));
    },
  }),

  /** A shipped phrase goes back to its shipped wording. */
  removePhrase: operation({
    input: phraseSchema.pick({ code: true }),
    permission: 'manage',
    run: ({ code }, { write }) => write((tx) => tx.remove(phraseKind, code)),
  }),
};
