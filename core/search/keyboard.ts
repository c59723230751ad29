import { createRequire } from 'node:module';
import { QWERTY } from './grammar.ts';

let library: typeof import('es-hangul') | undefined;
const hangul = () => (library ??= createRequire(import.meta.url)('es-hangul') as typeof import('es-hangul'));

function asHangul(keys: string): string {
  try {
    return keys.replace(/[a-z]+/gi, (word) => hangul().convertQwertyToHangul(word));
  } catch {
    // es-hangul throws on keys that spell no syllable, such as "how".
    return keys;
  }
}

function retype(text: string, from: string, to: string): string {
  return text.toLowerCase().replace(/./g, (key) => to[from.indexOf(key)] ?? key);
}

/** What the same keys would have typed under each other layout: xorqo is 택배, and ghbdtn is привет. */
export function otherLayouts(query: string, keyboards: string[]): string[] {
  const readings = /^[ -~]+$/.test(query)
    ? [asHangul(query), ...keyboards.map((keyboard) => retype(query, QWERTY, keyboard))]
    : [
        query.replace(/[ㄱ-ㅣ가-힣]+/g, (word) => hangul().convertHangulToQwerty(word)),
        ...keyboards.map((keyboard) => retype(query, keyboard, QWERTY)),
      ];
  return [...new Set(readings)].filter(
    (reading) => reading.toLowerCase() !== query.toLowerCase() && isWording(reading),
  );
}

/** Loose letters, stray signs and a lone syllable are nobody's query, and would match nearly anything. */
function isWording(reading: string): boolean {
  return /[가-힣][ ]?[가-힣]|[^ㄱ-ㅣ가-힣\d ]{3}/.test(reading) && !/[ㅏ-ㅣ]|[ㄱ-ㅎ].|[^\p{L}\d ]/u.test(reading);
}
