import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { i18n, TFunction } from 'i18next';
import { type Failure, Refusal } from '../refusal.ts';
import { resourcePath } from '../resources.ts';
import { type Formats, formatsOf } from './formats.ts';
import { type Language, languageCode, languageFile } from './language.ts';
import type { Namespace } from './namespaces.ts';
import { createTexts, describeFailure, textKeyOf } from './texts.ts';

/** The languages that ship with the app, and the packs installed in a data folder. Each is one folder. */
export class Languages {
  readonly #roots: string[];
  readonly #known = new Map<string, Language>();
  #texts?: i18n;

  constructor(dataFolder?: string) {
    this.#roots = [resourcePath('languages'), ...(dataFolder ? [Languages.packsIn(dataFolder)] : [])];
  }

  static packsIn(dataFolder: string): string {
    return join(dataFolder, 'languages');
  }

  list(): Language[] {
    const codes = new Set(this.#roots.flatMap((root) => (existsSync(root) ? readdirSync(root) : [])));
    return [...codes].flatMap((code) => this.find(code) ?? []).sort((a, b) => a.order - b.order);
  }

  /** Call when a pack has been installed or removed. */
  forget(): void {
    this.#known.clear();
    this.#texts = undefined;
  }

  folderOf(code: string): string | undefined {
    if (!languageCode.safeParse(code).success) return undefined;
    return this.#roots.map((root) => join(root, code)).find((folder) => existsSync(join(folder, 'language.json')));
  }

  find(code: string): Language | undefined {
    if (!this.#known.has(code) && this.folderOf(code)) {
      this.#known.set(code, { ...languageFile.parse(this.read(code, 'language')), code });
    }
    return this.#known.get(code);
  }

  get(code: string): Language {
    const language = this.find(code);
    if (language) return language;
    const known = this.list().map((each) => each.code);
    throw new Refusal('common.unknownLanguage', { code, known: known.join(', ') });
  }

  /** A JSON file of the language's folder, or undefined where it has none. */
  read(code: string, name: string): unknown {
    const folder = this.folderOf(code);
    const path = folder && join(folder, `${name}.json`);
    return path && existsSync(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : undefined;
  }

  formats(code: string): Formats {
    return formatsOf(this.get(code));
  }

  t<Name extends Namespace>(code: string, namespace: Name): TFunction<Name> {
    return this.#loaded(code, namespace).getFixedT(code, namespace);
  }

  describe(failure: Failure, code: string): string {
    return describeFailure(this.#loaded(code, textKeyOf(failure).namespace), failure, code);
  }

  /** Files are read synchronously, so loading is complete on return. */
  #loaded(code: string, namespace: Namespace): i18n {
    this.#texts ??= createTexts({
      language: (each) => this.get(each),
      read: (each, name, done) => done(this.read(each, name) ?? {}),
    });
    void this.#texts.loadNamespaces(namespace);
    void this.#texts.loadLanguages(this.get(code).code);
    return this.#texts;
  }
}
