import type { Editor } from '@tiptap/core';
import { Refusal } from '#core/refusal.ts';
import { call } from '../../controls/operations.ts';
import { embeddedPictures, parsePasted } from './paste.ts';

/** Enough for a full page of A4. */
const LONGEST_SIDE = 1600;

/** Drawing it anew turns a phone's photo upright, makes it small, and drops the place where it was taken. */
async function store(picture: Blob): Promise<string> {
  const bitmap = await createImageBitmap(picture).catch((cause) => {
    throw new Refusal('pdf.unreadableImage', {}, { cause });
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  const drawn = await canvas.convertToBlob({ type: picture.type === 'image/jpeg' ? 'image/jpeg' : 'image/png' });
  return call('guides.addImage', { bytes: await drawn.bytes() });
}

export async function insertPictures(editor: Editor, files: Iterable<File>): Promise<void> {
  const hashes = await Promise.all(Array.from(files, store));
  editor
    .chain()
    .focus()
    .insertContent(hashes.map((hash) => ({ type: 'image', attrs: { hash } })))
    .run();
}

/** Takes over a paste that holds pictures, which must be stored before the text can name them. */
export function pastePictures(editor: Editor, clipboard: DataTransfer): boolean {
  const page = parsePasted(clipboard.getData('text/html'));
  // Word adds a picture of whatever text was copied.
  if (clipboard.files.length > 0 && !page.body.textContent.trim()) {
    void insertPictures(editor, clipboard.files);
    return true;
  }
  const stored = embeddedPictures(page).map(async (picture) => {
    const [, type, base64] = /^data:([^;]+);base64,(.*)/s.exec(picture.src) ?? [];
    // One that cannot be read stays as it is, and is told of with the others that were left out.
    const keep = async () => store(new Blob([Uint8Array.fromBase64(base64 ?? '')], { type }));
    await keep().then(
      (hash) => (picture.dataset.hash = hash),
      () => {},
    );
  });
  if (stored.length > 0) void Promise.all(stored).then(() => editor.view.pasteHTML(page.body.innerHTML));
  return stored.length > 0;
}
