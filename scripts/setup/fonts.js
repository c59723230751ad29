import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, root } from './shell.js';

/** Where each file in resources/fonts comes from: only the weights in use are shipped. */
const SOURCES = new Map([
  ['Pretendard-Regular.ttf', 'pretendard/dist/public/static/alternative/Pretendard-Regular.ttf'],
  ['Pretendard-Bold.ttf', 'pretendard/dist/public/static/alternative/Pretendard-Bold.ttf'],
  ['PretendardCommon-Regular.woff2', 'pretendard/dist/web/static/woff2-subset/Pretendard-Regular.subset.woff2'],
  ['PretendardCommon-Bold.woff2', 'pretendard/dist/web/static/woff2-subset/Pretendard-Bold.subset.woff2'],
  ['Pretendard-LICENSE.txt', 'pretendard/dist/LICENSE.txt'],
  ...['KR', 'SC', 'JP', 'Devanagari', 'Thai'].flatMap((script) => {
    const family = `NotoSans${script}`;
    const folder = `@expo-google-fonts/noto-sans-${script.toLowerCase()}`;
    return /** @type {const} */ ([
      [`${family}-Regular.ttf`, `${folder}/400Regular/${family}_400Regular.ttf`],
      [`${family}-Bold.ttf`, `${folder}/700Bold/${family}_700Bold.ttf`],
      [`${family}-LICENSE.txt`, `${folder}/LICENSE_FONT`],
    ]);
  }),
]);

/**
 * The windows take Chinese in slices of common characters, so that one name does not load ten megabytes.
 * @param {string} folder
 */
function writeChineseSlices(folder) {
  const source = installed('@fontsource/noto-sans-sc');
  /** @type {Record<string, string>} */
  const ranges = JSON.parse(readFileSync(join(source, 'unicode.json'), 'utf8'));
  const faces = Object.entries(ranges).flatMap(([name, range]) => {
    const slice = /^\[(\d+)]$/.exec(name)?.[1];
    return Object.entries(slice ? { 400: '100 549', 700: '550 900' } : {}).map(([weight, weights]) => {
      const file = `noto-sans-sc-${slice}-${weight}-normal.woff2`;
      cpSync(join(source, 'files', file), join(folder, file));
      return `@font-face{font-family:ChineseSlices;font-weight:${weights};src:url(${file});unicode-range:${range}}`;
    });
  });
  writeFileSync(join(folder, 'chinese.css'), faces.join('\n'));
}

export function ensureFonts() {
  const folder = join(root, 'resources/fonts');
  if (!existsSync(join(folder, 'chinese.css'))) writeChineseSlices(folder);
  for (const [name, source] of SOURCES) {
    const target = join(folder, name);
    if (!existsSync(target)) cpSync(installed(source), target);
  }
}
