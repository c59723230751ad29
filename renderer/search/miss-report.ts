import { useEffect, useRef } from 'react';
import { call } from '../controls/operations.ts';

/** Long enough that the halves of a word, on the way to it, are not taken for what someone wanted. */
const SETTLED_MS = 2000;

/** Tells the editors of a query that had no match, once the person has stopped typing it. */
export function useMissReport(query: string, language: string, hasNoMatch: boolean): void {
  const reported = useRef('');
  useEffect(() => {
    const settled = query.trim();
    if (!hasNoMatch || settled === '' || settled === reported.current) return;
    const timer = setTimeout(() => {
      reported.current = settled;
      void call('search.noteMiss', { query: settled, language });
    }, SETTLED_MS);
    return () => clearTimeout(timer);
  }, [query, language, hasNoMatch]);
}
