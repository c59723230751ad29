import { Button, FileButton, Stack } from '@mantine/core';
import { UserRound } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { imageSize } from '#core/pdf/image-size.ts';
import { Refusal } from '#core/refusal.ts';
import { readFile, useImageUrl } from '../../controls/files.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, useLiveAnswer } from '../../controls/operations.ts';
import { PhotoCrop } from './PhotoCrop.tsx';
import classes from '../students.module.css';

/** Upright, by the camera's own note of how it was held. */
async function decode(file: File): Promise<ImageBitmap> {
  imageSize((await readFile(file)).bytes);
  return createImageBitmap(file, { imageOrientation: 'from-image' }).catch(() => {
    throw new Refusal('pdf.unreadableImage');
  });
}

export function Photo({ student, hash }: { student: string; hash: string }) {
  const { t } = useTranslation(['students', 'common']);
  const { data } = useLiveAnswer('students.photo', { hash }, { enabled: hash !== '', throwOnError: false });
  const url = useImageUrl(hash ? data : undefined);
  const [chosen, setChosen] = useState<ImageBitmap>();
  const forgetFile = useRef<() => void>(null);
  const set = (photo: Uint8Array | null) => call('students.setPhoto', { id: student, photo });

  async function choose(file: File | null | undefined) {
    forgetFile.current?.();
    if (file) setChosen(await decode(file));
  }

  function close() {
    chosen?.close();
    setChosen(undefined);
  }

  async function remove() {
    await set(null);
    showDone(t('common:deleted'), data && (() => set(data)));
  }

  return (
    <Stack gap={4} w={96} flex="none">
      <div
        className={classes.photo}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          void choose(event.dataTransfer.files[0]);
        }}
      >
        {url ? <img src={url} alt={t('photo.title')} /> : <UserRound />}
      </div>
      <FileButton
        accept="image/jpeg,image/png"
        resetRef={forgetFile}
        inputProps={{ 'aria-label': t('photo.title') }}
        onChange={choose}
      >
        {(props) => (
          <Button {...props} size="compact-xs" variant="default">
            {t('photo.choose')}
          </Button>
        )}
      </FileButton>
      {hash && (
        <Button size="compact-xs" variant="subtle" color="gray" onClick={remove}>
          {t('common:remove')}
        </Button>
      )}
      {chosen && <PhotoCrop picture={chosen} onClose={close} onCrop={(photo) => set(photo).then(close)} />}
    </Stack>
  );
}
