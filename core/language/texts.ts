import { type BackendModule, createInstance, type i18n, type ResourceKey } from 'i18next';
import type { Failure } from '../refusal.ts';
import { type Formats, formatsOf } from './formats.ts';
import { type Language, LAST_RESORT } from './language.ts';
import type { Namespace } from './namespaces.ts';

export interface TextSource {
  language(code: string): Language;
  read(code: string, namespace: string, done: (texts: ResourceKey) => void): void;
}

/** i18next, set up alike for the windows, the PDFs and the command line. */
export function createTexts(source: TextSource, language = LAST_RESORT): i18n {
  const backend: BackendModule = {
    type: 'backend',
    init() {},
    read: (code, namespace, done) => source.read(code, namespace, (texts) => done(null, texts)),
  };
  const texts = createInstance().use(backend);
  void texts.init({
    lng: language,
    fallbackLng: LAST_RESORT,
    load: 'currentOnly',
    ns: 'common',
    defaultNS: 'common',
    initAsync: false,
    // Texts are never markup, and what users wrote is never a template.
    interpolation: { escapeValue: false, skipOnVariables: true },
  });

  const names: (keyof Formats)[] = ['number', 'won', 'day', 'shortDay', 'month', 'time', 'moment'];
  for (const name of names) {
    texts.services.formatter?.addCached(name, (code = LAST_RESORT) => formatsOf(source.language(code))[name]);
  }
  return texts;
}

/** Where the text of a failure is. */
export function textKeyOf({ code }: Failure): { namespace: Namespace; key: string } {
  const [namespace, ...cause] = code.split('.');
  return { namespace: namespace as Namespace, key: `errors.${cause.join('.')}` };
}

/** A failure in words. Its namespace must be loaded. */
export function describeFailure(texts: i18n, failure: Failure, language = texts.language): string {
  const { namespace, key } = textKeyOf(failure);
  const { params } = failure;
  const count = typeof params.count === 'number' ? params.count : undefined;
  return texts.t(key, failure.code, { ns: namespace, lng: language, replace: params, count });
}
