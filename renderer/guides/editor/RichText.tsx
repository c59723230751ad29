import type { Editor } from '@tiptap/core';
import { EditorContent, useEditor } from '@tiptap/react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Part } from '#core/guides/structure.ts';
import { Refusal } from '#core/refusal.ts';
import { showFailure } from '../../controls/notify.tsx';
import { EXTENSIONS } from './extensions.tsx';
import { tidyPasted } from './paste.ts';
import { insertPictures, pastePictures } from './pictures.ts';
import { Toolbar } from './Toolbar.tsx';
import prose from '../prose.module.css';
import classes from './editor.module.css';

const documentOf = (blocks: Part[]) => ({ type: 'doc', content: blocks.length > 0 ? blocks : [{ type: 'paragraph' }] });

/** Replaces only what differs, so that the cursor and the undo history stay where they are. */
function show(editor: Editor, blocks: Part[]): void {
  const { doc, tr } = editor.state;
  const next = editor.schema.nodeFromJSON(documentOf(blocks));
  const start = doc.content.findDiffStart(next.content);
  const end = doc.content.findDiffEnd(next.content);
  if (start === null || !end) return;
  const overlap = Math.max(0, start - Math.min(end.a, end.b));
  tr.replace(start, end.a + overlap, next.slice(start, end.b + overlap));
  editor.view.dispatch(tr.setMeta('addToHistory', false).setMeta('preventUpdate', true));
}

interface Props {
  blocks: Part[];
  lang: string;
  onChange(blocks: Part[]): void;
  /** Above the text, and scrolling with it. */
  children: ReactNode;
}

export function RichText({ blocks, lang, onChange, children }: Props) {
  const { t } = useTranslation('guides');
  const typed = useRef(blocks);
  const [content] = useState(() => documentOf(blocks));
  const editor: Editor = useEditor({
    extensions: EXTENSIONS,
    content,
    editorProps: {
      attributes: {
        class: `${prose.prose} ${classes.text}`,
        lang,
        role: 'textbox',
        'aria-multiline': 'true',
        'aria-label': t('editor.text'),
        style: `--placeholder: ${JSON.stringify(t('editor.textHint'))}`,
      },
      transformPastedHTML(pasted) {
        const { html, lost } = tidyPasted(pasted);
        if (lost > 0 && !pasted.includes('src="data:')) showFailure(new Refusal('guides.picturesLeftOut'));
        return html;
      },
      handlePaste: (_, { clipboardData }) => clipboardData !== null && pastePictures(editor, clipboardData),
      handleDrop(view, { dataTransfer, clientX: left, clientY: top }) {
        if (!dataTransfer?.files.length) return false;
        editor.commands.setTextSelection(view.posAtCoords({ left, top })?.pos ?? view.state.selection);
        void insertPictures(editor, dataTransfer.files);
        return true;
      },
    },
    onUpdate: () => onChange((typed.current = editor.getJSON().content as Part[])),
  });

  useEffect(() => {
    if (blocks === typed.current || editor.isDestroyed) return;
    typed.current = blocks;
    // Pictures are React components, which cannot be drawn from inside an effect.
    queueMicrotask(() => editor.view.composing || show(editor, blocks));
  }, [editor, blocks]);

  return (
    <>
      <Toolbar editor={editor} />
      <div className={classes.sheet}>
        {children}
        <EditorContent editor={editor} className={classes.growing} />
      </div>
    </>
  );
}
