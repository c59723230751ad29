import { createElement, useMemo } from 'react';
import { changesBetween } from '#core/guides/changes.ts';
import type { Edition } from '#core/guides/structure.ts';
import classes from '../prose.module.css';

const TAGS = { added: 'ins', removed: 'del' };

export function Changes({ before, after, lang }: { before: Edition; after: Edition; lang: string }) {
  const paragraphs = useMemo(() => changesBetween(before, after, lang), [before, after, lang]);
  return (
    <div className={classes.changes} lang={lang}>
      {paragraphs.map(({ same, words }, place) => (
        <p key={place} data-same={same}>
          {words.map(({ text, change }, key) => (change ? createElement(TAGS[change], { key }, text) : text))}
        </p>
      ))}
    </div>
  );
}
