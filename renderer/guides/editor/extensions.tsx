// The editor's vocabulary, which is that of core/guides/structure.ts. Whatever else is pasted keeps only its words.
import { TextInput } from '@mantine/core';
import { Node, wrappingInputRule } from '@tiptap/core';
import { Table, TableCell, TableHeader, TableRow } from '@tiptap/extension-table';
import { type NodeViewProps, NodeViewWrapper, ReactNodeViewRenderer } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { useTranslation } from 'react-i18next';
import { imageHash, isSafeLink, TONES } from '#core/guides/structure.ts';
import { StoredPicture } from '../StoredProse.tsx';

const Callout = Node.create({
  name: 'callout',
  group: 'block',
  content: 'block+',
  defining: true,
  addAttributes: () => ({
    tone: { default: 'note', parseHTML: ({ dataset }) => TONES.find((tone) => tone === dataset.tone) },
  }),
  parseHTML: () => [{ tag: 'blockquote' }, { tag: 'aside' }],
  renderHTML: ({ node }) => ['blockquote', { 'data-tone': node.attrs.tone }, 0],
  addInputRules() {
    return [wrappingInputRule({ find: /^>\s$/, type: this.type })];
  },
});

function PictureView({ node: { attrs }, updateAttributes }: NodeViewProps) {
  const { t } = useTranslation('guides');
  return (
    <NodeViewWrapper as="figure" data-drag-handle>
      <StoredPicture hash={attrs.hash} alt={attrs.alt} />
      <TextInput
        variant="unstyled"
        size="xs"
        aria-label={t('editor.describePicture')}
        placeholder={t('editor.describePicture')}
        defaultValue={attrs.alt}
        key={attrs.hash}
        onChange={(event) => updateAttributes({ alt: event.currentTarget.value })}
      />
    </NodeViewWrapper>
  );
}

/** It names an attachment and has no address, so no text can make the window fetch anything. */
const Picture = Node.create({
  name: 'image',
  group: 'block',
  atom: true,
  draggable: true,
  addAttributes: () => ({
    hash: { parseHTML: ({ dataset }) => dataset.hash },
    alt: { default: '', parseHTML: (element) => element.getAttribute('alt') },
  }),
  parseHTML: () => [{ tag: 'img', getAttrs: ({ dataset }) => imageHash.safeParse(dataset.hash).success && null }],
  renderHTML: ({ node }) => ['img', { 'data-hash': node.attrs.hash, alt: node.attrs.alt }],
  addNodeView: () => ReactNodeViewRenderer(PictureView),
});

/** What a cell of a Markdown table can hold. */
const IN_A_CELL = { content: '(paragraph | image)+' };

export const EXTENSIONS = [
  StarterKit.configure({
    blockquote: false,
    underline: false,
    // It would add a paragraph, and so make a draft, as soon as a guide is clicked.
    trailingNode: false,
    link: {
      openOnClick: false,
      defaultProtocol: 'https',
      isAllowedUri: (url) => isSafeLink(url) || url.startsWith('www.'),
    },
  }),
  Callout,
  Picture,
  Table,
  TableRow,
  TableHeader.extend(IN_A_CELL),
  TableCell.extend(IN_A_CELL),
];
