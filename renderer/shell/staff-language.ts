import { type Language, LAST_RESORT } from '#core/language/language.ts';

/** For before anyone signs in: the language last used here, else the system's. */
export function languageOfComputer(installed: Language[]): string {
  const primary = (code: string) => code.split('-')[0];
  const wanted = [localStorage.getItem('language') ?? [], navigator.languages].flat();
  const matches = wanted.flatMap(
    (code) => installed.find((language) => primary(language.code) === primary(code)) ?? [],
  );
  return matches[0]?.code ?? LAST_RESORT;
}
