// A 100,000-row sheet, from bytes to a published catalogue, against the parser alone plus bare inserts.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import Sqlite from 'better-sqlite3';
import Papa from 'papaparse';
import { writeWorkbook } from '#core/sheets/write.ts';
import { interleave, report, scaled } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { csvOf, priceRows } from './workloads/catalog.ts';

const rows = priceRows(scaled(100_000));
const desk = await openDesk();

/** As durable as a desk, with no index and no check. */
function insert(parsed, name) {
  const db = new Sqlite(join(desk.folder, `${name}.sqlite`));
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE offer (a, b, c, d, e, f, g, h, i, j)');
  const add = db.prepare('INSERT INTO offer VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  db.transaction(() => parsed.forEach((row) => add.run(row)))();
  db.close();
}

/** `contentOf` and `sourceOf` take the round. */
async function compare({ name, contentOf, sourceOf = (round) => `${name} ${round}`, parse, note, ...timing }) {
  const { ours, peer } = await interleave(
    {
      async ours(round) {
        const { added, changed, unchanged } = await desk.call('catalog.import', {
          content: contentOf(round),
          source: sourceOf(round),
        });
        assert.equal(added + changed + unchanged, rows.length - 1);
      },
      peer: (round) => insert(parse(contentOf(round)), `${name}-${round}`),
    },
    timing,
  );
  report({
    name,
    ours: ours.median,
    peer: peer.median,
    goal: 0.5,
    note: `${rows.length - 1} rows, ${note}`,
  });
}

const days = [csvOf(rows), csvOf(priceRows(rows.length - 1))];
const csv = {
  contentOf: (round) => days[round % 2],
  parse: (content) => Papa.parse(content.toString()).data,
  rounds: 5,
  warmUp: 1,
};
await compare({ ...csv, name: 'import', note: 'CSV, a source’s first sheet' });
await compare({
  ...csv,
  name: 'import-next-day',
  sourceOf: () => 'daily',
  note: 'CSV, each compared with the sheet before',
});

const workbook = await writeWorkbook([{ name: 'offers', rows }]);
await compare({
  name: 'import-xlsx',
  note: 'xlsx, a source’s first sheet',
  contentOf: () => workbook,
  parse: (content) =>
    XLSX.utils.sheet_to_json(XLSX.read(content, { dense: true }).Sheets.offers, { header: 1, defval: null }),
  rounds: 1,
  warmUp: 0,
});
await desk.close();
