// Pages, fonts and languages come from app://changgu, which reaches those files and no others.
import { readdir, readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { app, protocol } from 'electron';
import type { Languages } from '#core/language/languages.ts';
import { resourcePath } from '#core/resources.ts';

const ORIGIN = 'app://changgu';
const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;

export const builtPath = (...parts: string[]) => join(resourcePath('..', 'out'), ...parts);

export const pageUrl = (page: string) => `${devServer ?? ORIGIN}/${page}.html`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // Mantine sets its variables in style elements and attributes.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, corsEnabled: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges }]);
}

/** Every JSON file of a language as one object, so that a window changes language with one request. */
async function bundleOf(folder: string): Promise<string> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.json'));
  const entry = async (name: string) =>
    `${JSON.stringify(basename(name, '.json'))}:${await readFile(join(folder, name))}`;
  return `{${(await Promise.all(names.map(entry))).join(',')}}`;
}

async function contentOf(path: string, loading: Promise<Languages>) {
  const [first = '', second = '', third] = path.slice(1).split('/');
  if (first === 'fonts') return readFile(resourcePath('fonts', second));
  if (first === 'languages.json') return JSON.stringify((await loading).list());
  if (first !== 'languages') return readFile(builtPath('renderer', first, second));
  const folder = (await loading).folderOf(basename(second, '.json'));
  if (!folder) throw new Error(`No language at ${path}`);
  return third ? readFile(join(folder, third)) : bundleOf(folder);
}

export function servePages(languages: Promise<Languages>): void {
  protocol.handle('app', ({ url }) => {
    // Parsing has resolved every `..`, and the path is used undecoded.
    const { pathname } = new URL(url);
    const headers = {
      'Content-Type': TYPES[extname(pathname)] ?? 'application/octet-stream',
      'Content-Security-Policy': POLICY,
      'Access-Control-Allow-Origin': devServer ?? ORIGIN,
    };
    return contentOf(pathname, languages).then(
      (content) => new Response(content, { headers }),
      () => new Response(null, { status: 404 }),
    );
  });
}
