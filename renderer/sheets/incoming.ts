import { useWindowEvent } from '@mantine/hooks';
import { Refusal } from '#core/refusal.ts';
import { LIMITS, type SheetSource } from '#core/sheets/sheet.ts';
import { readFile } from '../controls/files.ts';
import { showFailure } from '../controls/notify.tsx';

export async function sheetOf(file: File): Promise<SheetSource> {
  if (file.size > LIMITS.fileMegabytes * 2 ** 20) throw new Refusal('sheets.tooLarge', { limit: LIMITS.fileMegabytes });
  const { name, bytes } = await readFile(file);
  return { name, content: bytes };
}

/** Hears of a file dropped anywhere on the window, and of a file or several rows of cells pasted outside a text field. */
export function useIncomingSheet(onSheet: (source: SheetSource) => void, enabled = true): void {
  const take = (file: File) => void sheetOf(file).then(onSheet, showFailure);

  useWindowEvent('dragover', (event) => {
    if (enabled && event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  useWindowEvent('drop', (event) => {
    const file = enabled && event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  useWindowEvent('paste', (event) => {
    const { clipboardData, target, defaultPrevented } = event;
    if (!enabled || defaultPrevented || !clipboardData || target instanceof HTMLTextAreaElement) return;
    const text = clipboardData.getData('text/plain');
    const [file] = clipboardData.files;
    // Excel copies a picture of the cells along with their text, so the text comes first.
    const isTable = text.trim().includes('\n') && (text.includes('\t') || !(target instanceof HTMLInputElement));
    if (isTable) onSheet({ content: text });
    else if (file && !text) take(file);
    else return;
    event.preventDefault();
  });
}
