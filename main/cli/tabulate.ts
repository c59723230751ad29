const WIDE = /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

const widthOf = (text: string) => text.length + (text.match(WIDE)?.length ?? 0);

/** Users' text must not move the cursor or recolour the terminal. */
function cellOf(value: unknown): string {
  const text =
    typeof value === 'object' && value && !Array.isArray(value) ? JSON.stringify(value) : String(value ?? '');
  return text.replaceAll(/\p{Cc}/gu, ' ');
}

/** Rows in aligned columns, under the first row's field names. */
export function tabulate(rows: readonly object[]): string {
  const names = Object.keys(rows[0] ?? {});
  const lines = [names, ...rows.map((row) => names.map((name) => cellOf(Reflect.get(row, name))))];
  const widths = names.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, widthOf(line[column] ?? '')), 0),
  );
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
