import { Button, CloseButton, FileButton, Group, Text, UnstyledButton } from '@mantine/core';
import { ImagePlus } from 'lucide-react';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { LIMITS } from '#core/marketplace/listing.ts';
import { Photo } from '../Photo.tsx';
import type { PhotoIntake } from './photo-intake.ts';
import classes from '../marketplace.module.css';

interface Props {
  photos: string[];
  intake: PhotoIntake;
  onChange(photos: string[]): void;
}

export function PhotoField({ photos, intake, onChange }: Props) {
  const { t } = useTranslation(['marketplace', 'common']);
  const forgetPick = useRef<() => void>(null);
  function pick(files: File[]) {
    intake.take(files);
    // Or a photo that was removed could not be picked again.
    forgetPick.current?.();
  }
  return (
    <>
      <Group gap="xs" mt={4}>
        {photos.map((hash, at) => {
          const name = t('photoNumber', { n: at + 1 });
          const others = photos.toSpliced(at, 1);
          return (
            <div key={hash} className={classes.picked}>
              <UnstyledButton
                display="block"
                w="100%"
                aria-label={`${t('form.makeCover')}: ${name}`}
                title={t('form.makeCover')}
                onClick={() => onChange([hash, ...others])}
              >
                <Photo hash={hash} />
              </UnstyledButton>
              <CloseButton size="sm" aria-label={`${t('common:remove')}: ${name}`} onClick={() => onChange(others)} />
            </div>
          );
        })}
        <FileButton multiple accept="image/jpeg,image/png,image/webp" resetRef={forgetPick} onChange={pick}>
          {(props) => (
            <Button
              {...props}
              variant="default"
              leftSection={<ImagePlus />}
              loading={intake.isPending}
              disabled={photos.length >= LIMITS.photos}
            >
              {t('form.addPhotos')}
            </Button>
          )}
        </FileButton>
      </Group>
      <Text size="xs" c="dimmed">
        {t('form.photosHint', { most: LIMITS.photos })}
      </Text>
      {intake.problems.map((problem, at) => (
        <Text key={at} size="xs" c="var(--mantine-color-error)" role="alert">
          {problem}
        </Text>
      ))}
    </>
  );
}
