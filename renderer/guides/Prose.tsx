import { type ComponentType, createElement, type MouseEvent, type ReactNode } from 'react';
import { isParagraph, isSafeLink, type Part } from '#core/guides/structure.ts';
import classes from './prose.module.css';

const TAGS = {
  paragraph: 'p',
  bulletList: 'ul',
  orderedList: 'ol',
  listItem: 'li',
  callout: 'blockquote',
  tableRow: 'tr',
  tableHeader: 'th',
  tableCell: 'td',
  codeBlock: 'pre',
  horizontalRule: 'hr',
  hardBreak: 'br',
};
const EMPHASIS = { bold: 'strong', italic: 'em', strike: 's', code: 'code' };

export interface PictureProps {
  hash: string;
  alt: string;
}

interface Props {
  blocks: Part[];
  lang: string;
  /** The level of the heading that the text stands under. */
  under: number;
  Picture: ComponentType<PictureProps>;
  /** Without it, links are only words. */
  onLink?(url: string): void;
  isChanged?(paragraph: Part): boolean;
}

/** A guide's text. It is built from elements, so nothing that an author wrote is ever read as markup. */
export function Prose({ blocks, lang, under, Picture, onLink, isChanged }: Props) {
  const topLevel = Math.min(...blocks.map(({ attrs }) => attrs?.level ?? 6));

  function wordsOf({ text, marks = [] }: Part, key: number): ReactNode {
    return marks.reduceRight<ReactNode>((inner, { type, attrs }) => {
      if (type !== 'link') return createElement(EMPHASIS[type], { key }, inner);
      const href = attrs?.href ?? '';
      if (!onLink || !isSafeLink(href)) return inner;
      const onClick = (event: MouseEvent) => {
        event.preventDefault();
        onLink(href);
      };
      return createElement('a', { key, href, title: href, onClick }, inner);
    }, text);
  }

  function draw(part: Part, key: number): ReactNode {
    const { type, attrs = {}, content } = part;
    if (type === 'text') return wordsOf(part, key);
    const children = content?.map(draw);
    const props = { key, 'data-changed': (isChanged && isParagraph(part) && isChanged(part)) || undefined };
    switch (type) {
      case 'image':
        return createElement('figure', props, <Picture hash={attrs.hash ?? ''} alt={attrs.alt ?? ''} />);
      case 'table':
        return createElement('table', props, <tbody>{children}</tbody>);
      case 'heading': {
        const depth = Math.max(0, (attrs.level ?? 2) - topLevel);
        return createElement(
          `h${Math.min(6, under + 1 + Math.min(depth, 1))}`,
          { ...props, 'data-depth': depth },
          children,
        );
      }
      default:
        return createElement(TAGS[type], { ...props, start: attrs.start, 'data-tone': attrs.tone }, children);
    }
  }

  return (
    <div className={classes.prose} lang={lang}>
      {blocks.map(draw)}
    </div>
  );
}
