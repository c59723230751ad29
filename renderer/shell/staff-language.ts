import { type Language, LAST_RESORT } from '#core/language/language.ts';
import { call } from '../controls/operations.ts';

/** For before anyone signs in: the language last used here, else the system's. */
export async function languageOfComputer(installed: Language[]): Promise<string> {
  const primary = (code: string) => code.split('-')[0];
  const wanted = [localStorage.getItem('language') ?? (await call('window.systemLanguages'))].flat();
  const matches = wanted.flatMap(
    (code) => installed.find((language) => primary(language.code) === primary(code)) ?? [],
  );
  return matches[0]?.code ?? LAST_RESORT;
}
