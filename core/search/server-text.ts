import { IGNORED, LOOKALIKES, simplifiedForms, SYLLABLES } from './folding.ts';

/** Longer than any title or guide, and short enough for a tsvector, which holds a megabyte. */
export const LONGEST_TEXT = 100_000;
/** A tsvector takes no token of over 2,000 bytes, so one that long is cut into pieces. */
const LONGEST_TOKEN = 100;

// lower() leaves these alone in a database whose locale is C.
const CAPITALS = [...'АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЇЄЎҐӘҒҚҢӨҰҮҺҲĐŁØ'];

/** The SQL twins of `fold` and `tokensOf`. Their tables come from folding.ts, and one table of cases tests both. */
export function textFunctions(): string {
  const variants = [
    ...CAPITALS.map((capital) => [capital, LOOKALIKES[capital.toLowerCase()] ?? capital.toLowerCase()]),
    ...Object.entries(LOOKALIKES),
    ...simplifiedForms(),
  ].filter(([from, to]) => from !== to);
  const [from, to] = [0, 1].map((side) => variants.map((pair) => pair[side]).join(''));
  return `
    CREATE OR REPLACE FUNCTION search_fold(written text) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
    DECLARE
      folded text := left(written, ${LONGEST_TEXT});
      variant text;
    BEGIN
      -- Each step is dear, so it runs only on a text that needs it.
      IF folded ~ '[\\u00c0-\\u03ff\\u1e00-\\u1fff]' OR folded IS NOT NFKC NORMALIZED THEN
        folded := normalize(regexp_replace(normalize(folded, NFKD), '(?<=[A-Za-z\\u0391-\\u03c9])[\\u0300-\\u036f]+', '', 'g'), NFC);
      END IF;
      folded := lower(folded);
      IF folded ~ '[${from}]' THEN
        -- translate() over the whole text would compare each of its characters with thousands.
        FOR variant IN SELECT DISTINCT (regexp_matches(folded, '[${from}]', 'g'))[1] LOOP
          folded := replace(folded, variant, translate(variant, '${from}', '${to}'));
        END LOOP;
      END IF;
      RETURN regexp_replace(folded, '[${IGNORED}]|,(?=[0-9]{3}(?![0-9]))', '', 'g');
    END $$;

    -- Doubling each syllable turns 회원가입 into 회 회원 원가 가입 입, so every syllable begins a token.
    CREATE OR REPLACE FUNCTION search_tokens(written text) RETURNS text[] IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
    DECLARE
      spaced text := regexp_replace(changgu.search_fold(written), '[^ a-z0-9\\u00df-\\u0963\\u0966-\\u1fff${SYLLABLES}]+', '|', 'g');
    BEGIN
      spaced := regexp_replace(spaced, '[0-9]+|[${SYLLABLES}]+( +[${SYLLABLES}]+)*', '|\\&|', 'g');
      spaced := regexp_replace(regexp_replace(spaced, ' +(?=[${SYLLABLES}])', '', 'g'), '[${SYLLABLES}]', '\\&|\\&', 'g');
      IF octet_length(spaced) > 2000 THEN
        spaced := regexp_replace(spaced, '[^ |]{${LONGEST_TOKEN}}', '\\&|', 'g');
      END IF;
      RETURN array_remove(string_to_array(replace(spaced, ' ', '|'), '|'), '');
    END $$;`;
}
