import traditionalForms from 'opencc-js/dict/TSCharacters';

/**
 * Text as search sees it: lower case, without accents, in pieces with one space between them. A piece is a word, a
 * number, a full stop, or a run of syllables, which goes on across spaces because people space Korean as they please.
 * Folding depends on scripts and not on languages, so that installing a language leaves every index as it is.
 */
export interface Folded {
  /** The text that was folded, in composed form. */
  source: string;
  /** Begins and ends with a space. */
  text: string;
  /** Where each character of `text` stands in `source`. */
  offsets: number[];
}

/** Scripts that are matched syllable by syllable, as the body of a regular expression's character class. */
export const SYLLABLES =
  '\\u0e01-\\u0edf\\u1000-\\u103f\\u1780-\\u17d3\\u3041-\\u30fa\\u30fc\\u3400-\\u4dbf\\u4e00-\\u9fff\\uac00-\\ud7a3';

/** Letters that people type for one another, and that Unicode does not decompose. */
export const LOOKALIKES: Record<string, string> = {
  đ: 'd',
  ł: 'l',
  ø: 'o',
  ı: 'i',
  ё: 'е',
  ө: 'о',
  ү: 'у',
  'ँ': 'ं',
  // Long and short vowels, which Nepali spells either way: बीमा and बिमा.
  'ी': 'ि',
  'ू': 'ु',
  ई: 'इ',
  ऊ: 'उ',
  ...Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [String.fromCharCode(0x966 + digit), String(digit)])),
};

/** Apostrophes, loose accents, the nukta and invisible joiners: a word is the same with or without them. */
export const IGNORED = '\\u0027\\u0060\\u00ad\\u00b4\\u02b9-\\u02bd\\u0300-\\u036f\\u093c\\u200b-\\u200d\\u2018\\u2019';

export const STOP = '.';

const [UNSEEN, GAP, DROPPED, ENDING, LETTER, DIGIT, SYLLABLE, JAMO] = [0, 1, 2, 3, 4, 5, 6, 7];
const CLASSES: [RegExp, number][] = [
  [new RegExp(`[${SYLLABLES}]`), SYLLABLE],
  [/[ㄱ-ㅣ]/, JAMO],
  [/[0-9]/, DIGIT],
  [/[\p{L}\p{M}]/u, LETTER],
  [/[.!?。।\n]/, ENDING],
];

// Filled one character at a time, as each is first met.
const classes = new Uint8Array(0x10000);
const foldings = new Uint16Array(0x10000);
let simplified: Map<string, string> | undefined;

/** Each traditional Chinese character with its simplified form. */
export function simplifiedForms(): Map<string, string> {
  return (simplified ??= new Map(
    traditionalForms
      .split('|')
      .filter((pair) => pair.length === 3)
      .map((pair) => [pair[0]!, pair[2]!]),
  ));
}

function foldCharacter(character: string): string {
  // NFKC would rewrite the consonants that people type as initials.
  if (/[ㄱ-ㅣ]/.test(character)) return character;
  const lower = character.normalize('NFKC').toLowerCase();
  if (/\p{sc=Han}/u.test(lower)) return simplifiedForms().get(lower) ?? lower;
  const bare = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Devanagari}]/u.test(lower)
    ? lower.normalize('NFD').replace(new RegExp(`[${IGNORED}]`, 'g'), '')
    : lower;
  return LOOKALIKES[bare] ?? bare;
}

function classOf(code: number): number {
  if (classes[code] !== UNSEEN) return classes[code]!;
  const character = String.fromCharCode(code);
  if (new RegExp(`[${IGNORED}]`).test(character)) return (classes[code] = DROPPED);
  const folded = foldCharacter(character);
  foldings[code] = folded.charCodeAt(0);
  return (classes[code] = folded.length === 1 ? (CLASSES.find(([pattern]) => pattern.test(folded))?.[1] ?? GAP) : GAP);
}

export function isSyllable(character: string): boolean {
  return classOf(character.charCodeAt(0)) === SYLLABLE;
}

export function fold(written: string): Folded {
  const source = written.normalize('NFC');
  const offsets = [0];
  let text = ' ';
  let open = GAP;
  for (let at = 0; at < source.length; at++) {
    const code = source.charCodeAt(at);
    const kind = classOf(code);
    if (kind === DROPPED) continue;
    if (kind === GAP || (kind === ENDING && !endsSentence(source, at))) {
      const joins =
        open === SYLLABLE ? code === 0x20 : open === DIGIT && /^,\d{3}(?!\d)/.test(source.slice(at, at + 5));
      if (!joins) open = GAP;
      continue;
    }
    if (kind === ENDING && open === ENDING) continue;
    if (kind !== open && text.length > 1) {
      text += ' ';
      offsets.push(at);
    }
    text += kind === ENDING ? STOP : String.fromCharCode(foldings[code]!);
    offsets.push(at);
    open = kind;
  }
  offsets.push(source.length);
  return { source, text: `${text} `, offsets };
}

/** The full stops in `hikorea.go.kr` and `3.5` end nothing. */
function endsSentence(source: string, at: number): boolean {
  return source[at] !== '.' || source[at + 1] === ' ';
}

/** The words, numbers and runs of syllables in folded text. */
export function piecesOf(text: string): string[] {
  return text.split(' ').filter((piece) => piece !== '' && piece !== STOP);
}

/** A piece as an index holds it: a run of syllables as its overlapping pairs, anything else whole. */
export function tokensOf(piece: string): string[] {
  if (piece.length < 3 || !isSyllable(piece)) return [piece];
  return Array.from({ length: piece.length - 1 }, (_, at) => piece.slice(at, at + 2));
}
