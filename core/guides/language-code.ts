import { languageCode } from '../language/language.ts';

function likelyScriptOf(code: string): string {
  const { language, script } = new Intl.Locale(code).maximize();
  return `${language}-${script}`;
}

/** Files name a language in many ways: `KO`, `en_US` and `zh-CN` are the installed `ko`, `en` and `zh-Hans`. */
export function languageMatcher(installed: readonly { code: string }[]): (given: string) => string | undefined {
  const known = new Map(installed.toReversed().map(({ code }) => [likelyScriptOf(code), code]));
  const exact = new Set(installed.map(({ code }) => code));
  return (given) => {
    if (exact.has(given)) return given;
    try {
      const [code = ''] = Intl.getCanonicalLocales(given.trim().replaceAll('_', '-'));
      return exact.has(code) ? code : (known.get(likelyScriptOf(code)) ?? languageCode.parse(code));
    } catch {
      return undefined;
    }
  };
}
