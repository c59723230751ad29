// npm run bench [-- NAME… --json --scale 0.1 --data DIR]: runs each file of test/bench in a process of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuild, prepareCheckout } from './setup/build.js';
import { asNode } from './setup/electron.js';
import { root } from './setup/shell.js';
import { ELECTRON_LIBRARIES, ensureSystemPackages, TEST_PROGRAMS, withDisplay } from './setup/system.js';

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, scale: { type: 'string', default: '1' }, data: { type: 'string' } },
  allowPositionals: true,
});
const known = readdirSync(join(root, 'test/bench')).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
if (positionals.some((name) => !known.includes(name))) {
  console.error(`The benchmarks are ${known.join(', ')}.`);
  process.exit(2);
}

ensureSystemPackages([...ELECTRON_LIBRARIES, ...TEST_PROGRAMS]);
const { executable } = prepareCheckout();
ensureBuild();

const scratch = mkdtempSync(join(tmpdir(), 'changgu-bench-'));
const rowsFile = join(scratch, 'rows.jsonl');
writeFileSync(rowsFile, '');
const data = values.data && resolve(process.env.INIT_CWD ?? '.', values.data);
const env = { ...asNode(), CHANGGU_BENCH: JSON.stringify({ rowsFile, data, scale: Number(values.scale) }) };

for (const name of positionals.length > 0 ? positionals : known) {
  console.error(`\n${name}`);
  const [program = '', ...args] = withDisplay([executable, `test/bench/${name}.bench.ts`]);
  if (spawnSync(program, args, { cwd: root, env, stdio: ['ignore', 2, 2] }).status !== 0) process.exitCode = 1;
}

const rows = readFileSync(rowsFile, 'utf8')
  .split('\n')
  .flatMap((line) => (line ? [JSON.parse(line)] : []));
rmSync(scratch, { recursive: true });
if (values.json) console.log(JSON.stringify(rows));
else console.table(rows, ['name', 'ours', 'peer', 'unit', 'ratio', 'goal', 'met']);
