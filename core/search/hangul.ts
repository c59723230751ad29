const FIRST_SYLLABLE = 0xac00;
const INITIALS = 'ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ';
const VOWELS = 'ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ';
/** Each final as the keys that type it. */
const FINALS =
  ',ㄱ,ㄲ,ㄱㅅ,ㄴ,ㄴㅈ,ㄴㅎ,ㄷ,ㄹ,ㄹㄱ,ㄹㅁ,ㄹㅂ,ㄹㅅ,ㄹㅌ,ㄹㅍ,ㄹㅎ,ㅁ,ㅂ,ㅂㅅ,ㅅ,ㅆ,ㅇ,ㅈ,ㅊ,ㅋ,ㅌ,ㅍ,ㅎ'.split(',');
/** The last vowel that each of these may still grow into. */
const GROWING_VOWELS: Record<string, string> = { ㅗ: 'ㅚ', ㅜ: 'ㅟ', ㅡ: 'ㅢ' };

/** The characters from one to another, both included. */
export type Range = readonly [from: string, to: string];

function syllable(initial: string, vowel: string, final = ''): string {
  const open = INITIALS.indexOf(initial) * VOWELS.length + VOWELS.indexOf(vowel);
  return String.fromCharCode(FIRST_SYLLABLE + open * FINALS.length + FINALS.indexOf(final));
}

function lettersOf(character: string): [initial: string, vowel: string, final: string] | undefined {
  if (character < '가' || character > '힣') return undefined;
  const place = character.charCodeAt(0) - FIRST_SYLLABLE;
  const open = Math.floor(place / FINALS.length);
  return [INITIALS[Math.floor(open / VOWELS.length)]!, VOWELS[open % VOWELS.length]!, FINALS[place % FINALS.length]!];
}

export function areInitials(text: string): boolean {
  return [...text].every((letter) => INITIALS.includes(letter));
}

/** 택배 becomes ㅌㅂ. Whatever is not Hangul stays, so the length does too. */
export function initialsOf(text: string): string {
  let initials = '';
  for (let at = 0; at < text.length; at++) {
    const place = text.charCodeAt(at) - FIRST_SYLLABLE;
    initials += (place >= 0 && INITIALS[Math.floor(place / (VOWELS.length * FINALS.length))]) || text[at];
  }
  return initials;
}

export function beginningWith(initial: string): Range {
  return [syllable(initial, 'ㅏ'), syllable(initial, 'ㅣ', 'ㅎ')];
}

/** What a run may become while its last syllable is composed: 태 is on its way to 택, and 빚 to 비자. */
export function completions(run: string): { text: string; next: Range }[] {
  const letters = lettersOf(run.at(-1)!);
  if (!letters) return [];
  const [initial, vowel, final] = letters;
  const settled = run.slice(0, -1);
  if (!final) return [{ text: settled, next: [run.at(-1)!, syllable(initial, GROWING_VOWELS[vowel] ?? vowel, 'ㅎ')] }];
  const carried = { text: settled + syllable(initial, vowel, final.slice(0, -1)), next: beginningWith(final.at(-1)!) };
  const longest = FINALS.findLast((other) => other.startsWith(final))!;
  return longest === final
    ? [carried]
    : [carried, { text: settled, next: [run.at(-1)!, syllable(initial, vowel, longest)] }];
}

function spellings(table: string): [latin: string, letter: string][] {
  return table.split(' ').flatMap((entry) => {
    const [latin = '', letters = ''] = entry.split(':');
    return letters === ''
      ? [[latin, ''] as [string, string]]
      : [...letters].map((letter): [string, string] => [latin, letter]);
  });
}

// The Revised Romanization, with the older and informal spellings that signs and names still have.
const LATIN_INITIALS = spellings(
  'kk:ㄲ tt:ㄸ pp:ㅃ ss:ㅆ jj:ㅉ ch:ㅊㅈ sh:ㅅ g:ㄱ k:ㄱㅋ n:ㄴ d:ㄷ t:ㅌㄷ r:ㄹ l:ㄹ m:ㅁ b:ㅂ p:ㅍㅂ s:ㅅ j:ㅈ h:ㅎ :ㅇ',
);
const LATIN_VOWELS = spellings(
  'yeo:ㅕ yae:ㅒ wae:ㅙ ae:ㅐ eo:ㅓ eu:ㅡ ya:ㅑ ye:ㅖ yo:ㅛ yu:ㅠ wa:ㅘ wo:ㅝ we:ㅞ wi:ㅟ oe:ㅚ ui:ㅢ oo:ㅜ ee:ㅣ a:ㅏ e:ㅔ i:ㅣ o:ㅗ u:ㅜ',
);
const LATIN_FINALS = spellings(': ng:ㅇ k:ㄱ n:ㄴ l:ㄹ m:ㅁ p:ㅂ t:ㅅ');
/** Letters that sound like their neighbour: 신림 is Sillim, 종로 Jongno, 국민 gungmin. Keyed by the two sounds. */
const ASSIMILATED_FINALS: Record<string, string> = { ll: 'ㄴ', ngm: 'ㄱ', ngn: 'ㄱ', mn: 'ㅂ' };
const MOST_READINGS = 24;

/** The Hangul that a word in Latin letters may stand for, likeliest first: gangnam is 강남. */
export function readingsOf(latin: string): string[] {
  const readings = new Set<string>();
  const read = (rest: string, hangul: string, lastSound: string): void => {
    if (rest === '') readings.add(hangul);
    if (rest === '' || hangul.length === 5 || readings.size >= MOST_READINGS) return;
    for (const [onset, written] of LATIN_INITIALS) {
      if (!rest.startsWith(onset)) continue;
      const initials = onset === 'n' && /^(ng|m|n)$/.test(lastSound) ? [written, 'ㄹ'] : [written];
      for (const [nucleus, vowel] of LATIN_VOWELS) {
        if (!rest.startsWith(nucleus, onset.length)) continue;
        for (const [coda, final] of LATIN_FINALS) {
          if (!rest.startsWith(coda, onset.length + nucleus.length)) continue;
          const after = rest.slice(onset.length + nucleus.length + coda.length);
          const assimilated = ASSIMILATED_FINALS[coda + after[0]];
          for (const initial of initials)
            for (const letter of assimilated ? [final, assimilated] : [final])
              read(after, hangul + syllable(initial, vowel, letter), coda);
        }
      }
    }
  };
  if (/^[a-z]{4,18}$/.test(latin)) read(latin, '', '');
  return [...readings].filter((reading) => reading.length > 1);
}
