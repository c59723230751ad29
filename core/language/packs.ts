// An installed language pack is a folder in the data folder, laid out as the languages that ship with the app are.
import { existsSync, readdirSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { refuseLargeFile } from '../limits.ts';
import { Refusal } from '../refusal.ts';
import { resourcePath } from '../resources.ts';
import { languageCode, languageFile, LAST_RESORT } from './language.ts';
import { Languages } from './languages.ts';

const LARGEST_TEXTS = 2 * 2 ** 20;
const LARGEST_FONT = 32 * 2 ** 20;
const DEEPEST_KEY = 8;
const TRUETYPE = Buffer.from([0, 1, 0, 0]);

export interface Pack {
  code: string;
  name: string;
  isInstalled: boolean;
}

type Texts = { [key: string]: string | Texts };

function textsOfDepth(depth: number): z.ZodType<Texts> {
  return z.record(z.string(), depth === 1 ? z.string() : z.union([z.string(), textsOfDepth(depth - 1)]));
}

const foldersIn = (root: string) =>
  (existsSync(root) ? readdirSync(root) : []).filter((name) => languageCode.safeParse(name).success);

export const offeredPackFolder = (code: string) => resourcePath('language-packs', code);

/** The packs that come with the app, and any others that are installed. */
export async function listPacks(dataFolder: string): Promise<Pack[]> {
  const root = Languages.packsIn(dataFolder);
  const installed = foldersIn(root);
  const codes = new Set([...foldersIn(resourcePath('language-packs')), ...installed]);
  return Promise.all(
    [...codes].map(async (code) => {
      const isInstalled = installed.includes(code);
      const { name } = await readJson(
        isInstalled ? join(root, code) : offeredPackFolder(code),
        'language.json',
        languageFile,
      );
      return { code, name, isInstalled };
    }),
  );
}

/** Checks the pack in `folder`, whose name is its language's code, and copies it whole or not at all. */
export async function installPack(dataFolder: string, folder: string): Promise<Pack> {
  const code = basename(folder);
  if (!languageCode.safeParse(code).success || !existsSync(join(folder, 'language.json')))
    throw new Refusal('search.notAPack');
  if (existsSync(resourcePath('languages', code))) throw new Refusal('search.packBuiltIn', { code });

  const { name, fonts } = await readJson(folder, 'language.json', languageFile);
  const textFiles = readdirSync(resourcePath('languages', LAST_RESORT)).filter(
    (file) => file !== 'language.json' && existsSync(join(folder, file)),
  );
  for (const file of textFiles) await readJson(folder, file, textsOfDepth(DEEPEST_KEY));
  const fontFiles = fonts.flatMap(({ regular, bold }) => [regular, bold]);
  for (const file of fontFiles)
    if (!(await isFont(folder, file))) throw new Refusal('search.packFontMissing', { file });

  const target = join(Languages.packsIn(dataFolder), code);
  const draft = `${target}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  for (const file of ['language.json', ...textFiles, ...fontFiles])
    await copyFile(join(folder, file), join(draft, file));
  await removePack(dataFolder, code);
  await rename(draft, target);
  return { code, name, isInstalled: true };
}

/** What was written in the language stays in its records, and shows again if the pack comes back. */
export async function removePack(dataFolder: string, code: string): Promise<void> {
  await rm(join(Languages.packsIn(dataFolder), code), { recursive: true, force: true });
}

async function isFont(folder: string, file: string): Promise<boolean> {
  if (file !== basename(file) || !existsSync(join(folder, file))) return false;
  await checkSize(folder, file, LARGEST_FONT);
  return (await readFile(join(folder, file))).subarray(0, TRUETYPE.length).equals(TRUETYPE);
}

async function checkSize(folder: string, file: string, limit: number): Promise<void> {
  if ((await stat(join(folder, file))).size > limit) refuseLargeFile(file, limit);
}

async function readJson<Value>(folder: string, file: string, schema: z.ZodType<Value>): Promise<Value> {
  await checkSize(folder, file, LARGEST_TEXTS);
  const bytes = await readFile(join(folder, file));
  try {
    return schema.parse(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
  } catch (error) {
    const detail = error instanceof z.ZodError ? error.issues[0]!.path.join('.') : (error as Error).message;
    throw new Refusal('search.packUnreadable', { file, detail });
  }
}
