/** How many slips a word of this length may have and still be recognised. */
export function typosAllowed(word: string): number {
  return word.length < 4 || /\d/.test(word) ? 0 : word.length < 8 ? 1 : 2;
}

/** Whether at most `edits` letters added, dropped, changed or swapped make one word the other. */
export function isWithin(edits: number, one: string, other: string, at = 0, otherAt = 0): boolean {
  if (Math.abs(one.length - at - (other.length - otherAt)) > edits) return false;
  while (at < one.length && one.charCodeAt(at) === other.charCodeAt(otherAt)) {
    at++;
    otherAt++;
  }
  if (at === one.length || otherAt === other.length) return true;
  if (edits === 0) return false;
  const swapped = one[at] === other[otherAt + 1] && one[at + 1] === other[otherAt];
  return (
    isWithin(edits - 1, one, other, at + 1, otherAt + 1) ||
    isWithin(edits - 1, one, other, at + 1, otherAt) ||
    isWithin(edits - 1, one, other, at, otherAt + 1) ||
    (swapped && isWithin(edits - 1, one, other, at + 2, otherAt + 2))
  );
}
