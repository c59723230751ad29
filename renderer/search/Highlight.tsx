import type { Highlighted } from '#core/search/results.ts';
import classes from './search.module.css';

/** A title or snippet from a search, with what was found marked. */
export function Highlight({ parts }: { parts: Highlighted }) {
  return parts.map((part, at) =>
    at % 2 === 0 || part === '' ? (
      part
    ) : (
      <mark key={at} className={classes.mark}>
        {part}
      </mark>
    ),
  );
}
