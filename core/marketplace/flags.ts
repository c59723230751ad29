// Which flags a listing raises. The caller finds the listings that it might repeat; this judges them.
import { fold } from '../search/folding.ts';
import { likeness, looksAlike, type Wording } from './likeness.ts';
import type { Listing } from './listing.ts';
import { type Evidence, type Flag, isOutside, type PriceRange, REPORTED } from './rule.ts';
import type { ReadyRule } from './rulebook.ts';

/** A listing with what it is compared by. */
export interface Compared {
  listing: Listing;
  wordings: Wording[];
  /** The look of each photo that this desk has seen, by its hash. */
  looks: Map<string, string>;
}

const MOST_WORDS = 8;

function repeatOf(mine: Compared, earlier: Compared[], least: number): Evidence | undefined {
  const [best] = earlier
    .map(({ listing, wordings }) => ({ listing, percent: Math.round(100 * likeness(mine.wordings, wordings)) }))
    .sort((one, other) => other.percent - one.percent);
  if (!best || best.percent < least) return undefined;
  return { type: 'duplicate', of: best.listing.key, seller: best.listing.seller, percent: best.percent };
}

function reusedPhoto(mine: Compared, earlier: Compared[]): Evidence | undefined {
  for (const photo of mine.listing.photos) {
    const look = mine.looks.get(photo);
    const source = earlier.find(
      ({ listing, looks }) =>
        listing.photos.includes(photo) || (look && looks.values().some((other) => looksAlike(look, other))),
    );
    if (source) return { type: 'photo', of: source.listing.key, seller: source.listing.seller, photo };
  }
  return undefined;
}

/** Gravest first. */
export function flagsOf(mine: Compared, rules: ReadyRule[], earlier: Compared[], usual?: PriceRange): Flag[] {
  const { title, description, place, price, reports } = mine.listing;
  const texts = [...Object.values(title), ...Object.values(description), place].map(fold);

  function evidenceFor(rule: ReadyRule): Evidence | undefined {
    if (rule.type === 'duplicate') return repeatOf(mine, earlier, rule.likeness);
    if (rule.type === 'photo') return reusedPhoto(mine, earlier);
    if (rule.type === 'price') {
      return usual && isOutside(price, usual, rule.factor) ? { type: 'price', ...usual } : undefined;
    }
    const found = rule.findWords(texts).slice(0, MOST_WORDS);
    return found.length > 0 ? { type: 'words', found } : undefined;
  }

  const flags = rules.flatMap((rule): Flag | [] => {
    const evidence = rule.enabled && evidenceFor(rule);
    return evidence ? { code: rule.code, name: rule.name, weight: rule.weight, ...evidence } : [];
  });
  const count = reports.length;
  if (count > 0) flags.push({ code: REPORTED, name: '', weight: Math.min(1 + count, 5), type: 'reported', count });
  return flags.sort((one, other) => other.weight - one.weight);
}
