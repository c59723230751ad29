import Papa from 'papaparse';
import { Refusal } from '../refusal.ts';
import { LIMITS, type Sheet } from './sheet.ts';

// On a tie the earlier one wins: commas also stand inside amounts and sentences.
const SEPARATORS = ['\t', ';', '|', ','];

/** CSV with any separator, or cells pasted from a spreadsheet. */
export function readDelimited(text: string): Sheet {
  const [hint = '', hinted] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  checkCellCount(body);
  const { data, errors } = Papa.parse<string[]>(body, {
    delimiter: hinted ?? likeliestSeparator(body),
    newline: '\n',
    preview: LIMITS.rows + 1,
  });
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken) throw new Refusal('sheets.unclosedQuote', { row: (broken.row ?? 0) + 1 });
  // Our own exports guard a leading = + - @ with an apostrophe.
  const rows = /'[=+\-@]/.test(body) ? data.map((row) => row.map((cell) => cell.replace(/^'(?=[=+\-@])/, ''))) : data;
  return { name: '', rows, firstRow: 1, delimited: true };
}

/** Papa's own guess is misled by title rows, so take the separator that gives the most rows of one width. */
function likeliestSeparator(text: string): string {
  const head = text.slice(0, 100_000);
  const evenRows = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(head, { delimiter, newline: '\n', preview: 60 });
    const byWidth = Map.groupBy(
      data.filter((row) => row.length > 1),
      (row) => row.length,
    );
    return Math.max(0, ...[...byWidth.values()].map((rows) => rows.length));
  });
  const most = Math.max(...evenRows);
  return most === 0 ? ',' : (SEPARATORS[evenRows.indexOf(most)] ?? ',');
}

/** Refuses a file of nothing but separators before its cells take any memory. */
function checkCellCount(text: string): void {
  if (text.length <= LIMITS.cells) return;
  const separator = /[\t;|,]/g;
  for (let cells = 0; separator.test(text); cells++) {
    if (cells > LIMITS.cells) throw new Refusal('sheets.tooManyCells', { limit: LIMITS.cells });
  }
}
