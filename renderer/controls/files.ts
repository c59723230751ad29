import { useEffect, useState } from 'react';
import { LARGEST_FILE, refuseLargeFile } from '#core/limits.ts';
import type { NamedFile } from '#core/operation.ts';
import { texts } from './language.ts';
import { showDone } from './notify.tsx';
import { call } from './operations.ts';

/** A file from Mantine's `FileButton`, a drop or a paste, as operations take it. */
export async function readFile(file: File): Promise<NamedFile> {
  if (file.size > LARGEST_FILE) refuseLargeFile(file.name);
  return { name: file.name.normalize(), bytes: await file.bytes() };
}

/** Asks where to save, and saves. False if the person declined. */
export async function saveFile(file: NamedFile): Promise<boolean> {
  const name = await call('window.saveFile', file);
  if (name) showDone(texts.t('savedAs', { name }));
  return name !== null;
}

/** An address for an `img` to show these bytes, for as long as the component lives. */
export function useImageUrl(bytes: Uint8Array | null | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = bytes ? URL.createObjectURL(new Blob([bytes as BlobPart])) : undefined;
    setUrl(made);
    return () => void (made && URL.revokeObjectURL(made));
  }, [bytes]);
  return url;
}
