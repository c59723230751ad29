import { type Cell, cellText } from './sheet.ts';

const UNITS: Record<string, number> = { 억: 1e8, 백만: 1e6, 만: 1e4, 万: 1e4, 천: 1e3, 千: 1e3, k: 1e3 };
const CURRENCY = /원|₩|\\|krw|won|韩元|вон[аы]?/g;
const NOTHING = /^(|[-–—−]+|n\/?a|null|미정|없음)$/;
// 115, 115만, 115만5천 and 115만5000.
const TERM = /([\d.,]+)(억|백만|[만万천千k])?/gy;

// A note that merely names an amount, such as `5만원 추가`, states no unit.
const UNIT_STATEMENTS = [
  /(?:단위|单位|units?|amountsin)[:=]?[([]?(?:(백만|[만万천千]|10?,?000)|(?=원|krw|won|₩))/,
  /[([](?:vat포함,)?(백만|[만万천千]|10?,?000(?=krw|won))?(?:원|krw|won|₩|韩元|(?<=[만万천千]))[)\],/]/,
  /(?<![\d십백천])(백만|[만천])원(?:단위|$)/,
];

export interface Quantity {
  value: number;
  /** The cell named its own unit, so `value` is won whatever the heading says. */
  inWon: boolean;
}

/** The unit that a heading or a note such as `(단위: 만원)` states, in won. */
export function statedUnit(text: string): number | undefined {
  const compact = text.normalize('NFKC').toLowerCase().replace(/\s/g, '');
  for (const statement of UNIT_STATEMENTS) {
    const [stated, scale = ''] = statement.exec(compact) ?? [];
    if (stated) return UNITS[scale] ?? (Number(scale.replace(',', '')) || 1);
  }
  return undefined;
}

/**
 * Reads `1,155,000원`, `115.5만원`, `1 155 000`, `(12.5)` and the like. A blank or a dash is `null`, and other text is
 * `undefined`. `55.000` depends on the rest of the sheet, so `dotsGroup` is asked then, and only then.
 */
export function parseQuantity(cell: Cell | undefined, dotsGroup: () => boolean): Quantity | null | undefined {
  if (typeof cell === 'number') return { value: cell, inWon: false };
  const written = cellText(cell);
  if (written === '') return null;
  if (/^(\d+|-?\d(\.\d+)?e\+\d+)$/i.test(written)) return { value: Number(written), inWon: false };

  const compact = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s'’]/g, '');
  const bare = compact.replace(CURRENCY, '');
  if (NOTHING.test(bare)) return null;
  if (bare === '무료' || bare === 'free') return { value: 0, inWon: true };

  const [, before, digits = '', after] = /^([-−–△▲(])?\+?(.*?)([-)])?$/.exec(bare) ?? [];
  const terms = [...digits.matchAll(TERM)];
  if (!digits || terms.map(([term]) => term).join('') !== digits || (before === '(') !== (after === ')'))
    return undefined;

  let value = 0;
  let previousScale = Infinity;
  for (const [, figure = '', unit = ''] of terms) {
    const scale = UNITS[unit] ?? 1;
    const term = parseFigure(figure, dotsGroup) * scale;
    if (!(term < previousScale)) return undefined;
    value += term;
    previousScale = scale;
  }
  return {
    value: (before || after) && value ? -value : value,
    inWon: bare !== compact || terms.some((term) => term[2]),
  };
}

function parseFigure(figure: string, dotsGroup: () => boolean): number {
  // Groups of three, or of two and then three as in Nepal.
  if (/^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$/.test(figure)) return Number(figure.replaceAll(',', ''));
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(figure)) return Number(dotsGroup() ? figure.replace('.', '') : figure);
  if (/^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(figure)) return Number(figure.replaceAll('.', '').replace(',', '.'));
  return Number(figure.replace(',', '.'));
}

/** Whether a cell proves that its sheet writes thousands with dots, as in Vietnam. */
export function groupsWithDots(cell: Cell | undefined): boolean {
  return typeof cell === 'string' && /^\D*[1-9]\d{0,2}\.\d{3}((\.\d{3})+|(\.\d{3})*,\d+)\D*$/.test(cell);
}
