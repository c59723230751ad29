// The languages of a window. Its own texts come from react-i18next's `useTranslation(namespace)`.
import type { ResourceKey, TFunction } from 'i18next';
import { use, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { type Formats, formatsOf } from '#core/language/formats.ts';
import { type Language, LAST_RESORT } from '#core/language/language.ts';
import type { Namespace } from '#core/language/namespaces.ts';
import { createTexts } from '#core/language/texts.ts';
import { signal, useSignal } from './signal.ts';

const ORIGIN = 'app://changgu';

const installed = signal<Language[]>([]);
const bundles = new Map<string, Promise<Record<string, ResourceKey>>>();
const loaded = new Map<string, Promise<void>>();

async function fetchJson(path: string) {
  const response = await fetch(`${ORIGIN}/${path}`);
  return JSON.parse(response.ok ? await response.text() : '{}');
}

function once<Value>(made: Map<string, Value>, code: string, make: () => Value): Value {
  if (!made.has(code)) made.set(code, make());
  return made.get(code) as Value;
}

const bundleOf = (code: string) => once(bundles, code, () => fetchJson(`languages/${code}.json`));

/** An installed language; English for one that is not, such as a pack that only another desk has. */
export function languageOf(code: string): Language {
  const find = (wanted: string) => installed.get().find((language) => language.code === wanted);
  return (find(code) ?? find(LAST_RESORT)) as Language;
}

export const texts = createTexts({
  language: languageOf,
  read: (code, namespace, done) => void bundleOf(code).then((bundle) => done(bundle[namespace] ?? {})),
});

export async function refreshLanguages(): Promise<Language[]> {
  installed.set(await fetchJson('languages.json'));
  return installed.get();
}

function addFonts({ code, fonts }: Language) {
  for (const { regular, bold } of fonts) {
    const face = (name: string, weight: string) =>
      new FontFace('Pack', `url("${ORIGIN}/languages/${code}/${name}")`, { weight });
    document.fonts.add(face(regular, '100 549')).add(face(bold, '550 900'));
  }
}

export function loadLanguage(code: string): Promise<void> {
  return once(loaded, code, async () => {
    const known = installed.get().some((language) => language.code === code);
    const [english] = await Promise.all([bundleOf(LAST_RESORT), bundleOf(code), known || refreshLanguages()]);
    addFonts(languageOf(code));
    await Promise.all([texts.loadNamespaces(Object.keys(english)), texts.loadLanguages(code)]);
  });
}

let wanted: string;

/** Changes the language of this window. */
export async function speak(code: string): Promise<void> {
  wanted = code;
  await loadLanguage(code);
  if (wanted !== code) return;
  await texts.changeLanguage(code);
  document.documentElement.lang = code;
}

export function useLanguages(): Language[] {
  return useSignal(installed);
}

/** The language of this window. */
export function useLanguage(): Language {
  return languageOf(useTranslation().i18n.language);
}

/** Amounts and dates, in this window's language unless told. */
export function useFormats(code?: string): Formats {
  const own = useLanguage();
  const language = code ? languageOf(code) : own;
  return useMemo(() => formatsOf(language), [language]);
}

/** Texts in another language than the window's, such as the customer's. It suspends while they load. */
export function useTextsIn<Name extends Namespace>(code: string, namespace: Name): TFunction<Name> {
  use(loadLanguage(code));
  return useMemo(() => texts.getFixedT(code, namespace), [code, namespace]);
}
