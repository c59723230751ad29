// How people write dates, visas and phone numbers.
import { dayReadings, parsePeriod } from '../../sheets/dates.ts';

/** An end date that says the thing has not ended. */
export const meansOngoing = (text: string) =>
  /^(-|~|present|current(ly)?|now|ongoing|to date|현재|(재학|재직|진행) ?중?|至今|现在|(hiện )?(nay|tại)|(по )?н(астоящее|\.) ?в(ремя|\.)?|हाल(सम्म)?|hozir(gacha)?|одоо)$/iu.test(
    text.trim(),
  );

/** `YYYY-MM-DD`, or undefined where the text is no date or could be two. */
function readDay(text: string): string | undefined {
  const days = new Set(Object.values(dayReadings(text)).filter(Boolean));
  return days.size === 1 ? [...days][0] : undefined;
}

/** Like `readDay`, but a month or a year will do. */
export const readPeriod = (text: string) => parsePeriod(text) ?? readDay(text);

/** `d2`, `D 2-1` and `d-2(유학)` as `D-2`, `D-2-1` and `D-2(유학)`. */
export function tidyVisa(text: string): string {
  return text.replace(
    /^([a-h])[\s–-]*(\d{1,2})(?!\d)/i,
    (_, letter: string, number: string) => `${letter.toUpperCase()}-${number}`,
  );
}

/** A spreadsheet takes a bare mobile number for a figure, and drops its zero. */
export function tidyPhone(text: string): string {
  return text.replace(/^0?(10)(\d{4})(\d{4})$/, '0$1-$2-$3');
}

/** So too a student number, which then gains separators or decimals. */
export function tidyStudentNumber(text: string): string {
  return /^\d{1,3}([,. ]\d{3})+$/.test(text) ? text.replaceAll(/\D/g, '') : text.replace(/^(\d+)\.0+$/, '$1');
}
