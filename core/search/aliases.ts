import { fold, piecesOf } from './folding.ts';

/** Names that stand for one another, such as 삼성 and Samsung. Spacing, case and accents do not tell names apart. */
export class Aliases {
  readonly #others = new Map<string, string[]>();

  constructor(groups: Iterable<readonly string[]>) {
    for (const group of groups) {
      const names = group.map((name) => piecesOf(fold(name).text).join(' ')).filter(Boolean);
      for (const name of names) {
        const key = name.replaceAll(' ', '');
        this.#others.set(
          key,
          [...new Set([...(this.#others.get(key) ?? []), ...names])].filter((other) => other !== name),
        );
      }
    }
  }

  /** The other names, folded, of what these folded words name together. */
  of(words: string[]): string[] {
    return this.#others.get(words.join('')) ?? [];
  }
}
