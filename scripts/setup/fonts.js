import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { installed, root } from './shell.js';

/** Where each file in resources/fonts comes from: only the weights in use are shipped. */
const SOURCES = new Map([
  ['Pretendard-Regular.ttf', 'pretendard/dist/public/static/alternative/Pretendard-Regular.ttf'],
  ['Pretendard-Bold.ttf', 'pretendard/dist/public/static/alternative/Pretendard-Bold.ttf'],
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

export function ensureFonts() {
  for (const [name, source] of SOURCES) {
    const target = join(root, 'resources/fonts', name);
    if (!existsSync(target)) cpSync(installed(source), target);
  }
}
