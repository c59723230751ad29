// Each way of installing gives a `changgu` that works by itself: away from the checkout, and with no system fonts.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '#test/support/app.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';
import { root } from '#test/support/scratch.ts';
import { attachTo } from '#test/support/window.ts';

const DEAL = {
  device: { price: 1_078_000 },
  instalmentMonths: 24,
  plan: { monthlyFee: 65_890, contractDiscount: 16_500 },
  benefit: 'plan-discount',
  contractMonths: 24,
};
const RESUME = { basics: { name: '张伟 김민준 Nguyễn' } };

const run = (cwd, [program, ...args], env = process.env) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const fileIn = (folder, ending) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(ending)),
  );

/** An environment that knows nothing of the checkout, and whose only fonts are Latin ones. */
function bareEnvironment(folder) {
  const fonts = join(folder, 'fonts.conf');
  writeFileSync(fonts, '<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>');
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ELECTRON_|npm_|INIT_CWD)/.test(name));
  return { ...Object.fromEntries(inherited), FONTCONFIG_FILE: fonts };
}

async function expectDocuments(quote, resume) {
  expect(await pdfText(quote)).toMatch(/47[,.]729/);
  expect(await pdfText(resume)).toContain('김민준');
  expect([await blankWords(quote), await blankWords(resume)]).toEqual([[], []]);
}

async function expectCommandsToWork(changgu, folder) {
  const env = { ...bareEnvironment(folder), DISPLAY: undefined };
  const offline = (...args) => run(folder, ['unshare', '--map-root-user', '--net', changgu, ...args], env);
  writeFileSync(join(folder, 'deal.json'), JSON.stringify(DEAL));
  writeFileSync(join(folder, 'resume.json'), JSON.stringify(RESUME));

  const figures = JSON.parse(offline('quote', 'deal.json', '--pdf', 'quote.pdf', '--lang', 'ne', '--json'));
  expect(figures).toMatchObject({ monthlyTotal: 97_119 });
  offline('resume', 'resume.json', '--out', 'resume.pdf');
  await expectDocuments(readFileSync(join(folder, 'quote.pdf')), readFileSync(join(folder, 'resume.pdf')));
}

/** The packaged app's fuses forbid the inspector that Playwright launches with, so this attaches to the page alone. */
async function expectAppToWork(changgu, folder) {
  const args = ['--data-dir', join(folder, 'desk'), '--remote-debugging-port=0'];
  const app = spawn(changgu, args, {
    env: bareEnvironment(folder),
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  try {
    const page = await attachTo(app);
    await page.locator('main').waitFor();

    const [quote, resume] = await page.evaluate(
      async (inputs) => {
        const call = async (name, input) => {
          const { value, failure } = await window.changgu.call(name, input);
          if (failure) throw new Error(`${name}: ${failure.code}`);
          return value;
        };
        const [bytes, content] = inputs.map((input) => new TextEncoder().encode(JSON.stringify(input)));
        await call('desk.createSample');
        const sheet = await call('counter.priceSheet', { file: { name: 'deal.json', bytes }, language: 'vi' });
        const rendered = await call('students.render', { source: { name: 'resume.json', content } });
        return [[...sheet], [...rendered.bytes]];
      },
      [DEAL, RESUME],
    );
    await expect(page.getByRole('navigation').first()).toBeVisible();
    await expectDocuments(Buffer.from(quote), Buffer.from(resume));
  } finally {
    process.kill(-app.pid, 'SIGKILL');
    await once(app, 'close');
  }
}

async function expectToWork(changgu, folder) {
  await expectCommandsToWork(changgu, folder);
  await expectAppToWork(changgu, folder);
}

function installWithNpm(folder, source) {
  const project = join(folder, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source], bareEnvironment(folder));
  return join(project, 'node_modules/.bin/changgu');
}

test('the .deb holds an app with its icon, desktop entry, licences and fuses', async ({ scratch }) => {
  run(root, ['npm', 'run', 'package', '--', '--out', join(scratch, 'dist')]);
  run(scratch, ['dpkg-deb', '--extract', fileIn(join(scratch, 'dist'), '.deb'), 'system']);
  const installed = (path) => join(scratch, 'system', path);

  expect(readFileSync(installed('usr/share/applications/changgu.desktop'), 'utf8')).toContain('Icon=changgu');
  expect(readFileSync(installed('usr/share/icons/hicolor/scalable/apps/changgu.svg'), 'utf8')).toContain('<svg');
  const licences = readFileSync(installed('opt/changgu/LICENSES.md'), 'utf8');
  for (const name of ['SIL OPEN FONT LICENSE', 'react-dom', 'pdf-lib', 'zod']) expect(licences).toContain(name);
  const fuses = run(root, ['npx', 'electron-fuses', 'read', '--app', installed('opt/changgu/changgu-app')], {
    ...process.env,
    FORCE_COLOR: '0',
  });
  expect(fuses).toMatch(/RunAsNode is Disabled[^]*OnlyLoadAppFromAsar is Enabled/);
  await expectToWork(installed('usr/bin/changgu'), scratch);
});

test('the npm tarball works in another folder', async ({ scratch }) => {
  run(root, ['npm', 'pack', '--ignore-scripts', '--pack-destination', scratch]);
  await expectToWork(installWithNpm(scratch, fileIn(scratch, '.tgz')), scratch);
});

test('an install from a git URL builds itself and works', async ({ scratch }) => {
  await expectToWork(installWithNpm(scratch, `git+file://${root}`), scratch);
});
