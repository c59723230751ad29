// The rules in force: the shipped ones with each language's words, under whatever admins have changed or added.
import { perDesk } from '../desk.ts';
import type { Languages } from '../language/languages.ts';
import type { Context } from '../operation.ts';
import { listingRule } from './kinds.ts';
import { type Rule, ruleFields, SHIPPED_RULES } from './rule.ts';
import { wordFinder } from './words.ts';

type Lists = Partial<Record<'words' | 'except', Record<string, string>>>;

export function shippedRules(languages: Languages): Rule[] {
  const files = languages.list().map(({ code }) => ({ code, lists: languages.read(code, 'marketplace') as Lists }));
  const listsOf = (rule: string, name: keyof Lists) =>
    Object.fromEntries(files.map(({ code, lists }) => [code, lists?.[name]?.[rule] ?? '']));
  return Object.entries(SHIPPED_RULES).map(([code, rule]) =>
    ruleFields.parse({ code, enabled: true, words: listsOf(code, 'words'), except: listsOf(code, 'except'), ...rule }),
  );
}

export interface ReadyRule extends Rule {
  findWords: ReturnType<typeof wordFinder>;
}

/** Its patterns are made at first use, which on most desks and threads never comes. */
export function ready(rule: Rule): ReadyRule {
  let find: ReadyRule['findWords'] | undefined;
  return { ...rule, findWords: (texts) => (find ??= wordFinder(rule))(texts) };
}

const kept = perDesk(() => ({ stored: [] as readonly Rule[], languages: '', rules: [] as ReadyRule[] }));

/** The same array until a rule changes or a language is installed. */
export function rulesOf({ desk, store, languages }: Pick<Context, 'desk' | 'store' | 'languages'>): ReadyRule[] {
  const book = kept(desk);
  const stored = store.all(listingRule);
  const installed = languages
    .list()
    .map(({ code }) => code)
    .join();
  if (book.stored !== stored || book.languages !== installed) {
    const rules = new Map(shippedRules(languages).map((rule) => [rule.code, rule]));
    for (const rule of stored) {
      const { words, except } = rules.get(rule.code) ?? {};
      rules.set(rule.code, { ...rule, words: { ...words, ...rule.words }, except: { ...except, ...rule.except } });
    }
    Object.assign(book, { stored, languages: installed, rules: [...rules.values()].map(ready) });
  }
  return book.rules;
}
