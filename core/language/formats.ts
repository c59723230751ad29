import { type Day, dayInSeoul, partsOf, timeInSeoul } from '../calendar.ts';
import type { Language } from './language.ts';

/** A day, or an instant that stands for its day in Seoul. */
type When = Day | number;

const fill = (pattern: string, values: Record<string, string | number | undefined>) =>
  pattern.replaceAll(/{(\w+)}/g, (_, name: string) => String(values[name]));

/** How a language writes numbers, amounts and dates. Each is also a format in texts: `{{total, won}}`. */
export function formatsOf(language: Language) {
  const groups = new RegExp(`\\B(?=(\\d{${language.groupSize}})*\\d{3}$)`, 'g');

  function digits(value: number) {
    const [whole = '', fraction] = String(Math.round(Math.abs(value) * 100) / 100).split('.');
    return whole.replace(groups, language.group) + (fraction ? language.decimal + fraction : '');
  }

  const signed = (value: number, text: string) => (value < 0 ? `−${text}` : text);

  function date(pattern: string, when: When, names = language.monthsInDate ?? language.months) {
    const text = typeof when === 'number' ? dayInSeoul(when) : when;
    const { year, month, day } = partsOf(text);
    const [mm, dd] = [text.slice(5, 7), text.slice(8, 10)];
    return fill(pattern, { y: year, m: month, d: day, mm, dd, month: names[month - 1] });
  }

  return {
    number: (value: number) => signed(value, digits(value)),
    won: (amount: number) => signed(amount, fill(language.formats.won, { n: digits(amount) })),
    day: (when: When) => date(language.formats.day, when),
    shortDay: (when: When) => date(language.formats.shortDay, when),
    month: (when: When) => date(language.formats.month, when, language.months),
    time: timeInSeoul,
    moment: (instant: number) => `${date(language.formats.shortDay, instant)} ${timeInSeoul(instant)}`,
  };
}

export type Formats = ReturnType<typeof formatsOf>;
