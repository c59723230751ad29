import { useWindowEvent } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { LIMITS } from '#core/marketplace/listing.ts';
import { readFile } from '../../controls/files.ts';
import { describe } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';

export type PhotoIntake = ReturnType<typeof usePhotoIntake>;

/** Takes photos that are picked, dropped on the window or pasted. A file that fails is named, and stops no other. */
export function usePhotoIntake(photos: string[], onPhoto: (hash: string) => void) {
  const { t } = useTranslation('marketplace');
  const intake = useMutation({
    // One batch at a time, so that each counts the photos of the one before.
    scope: { id: 'listing photos' },
    async mutationFn(files: File[]) {
      const held = new Set(photos);
      const problems: string[] = [];
      for (const file of files) {
        if (held.size >= LIMITS.photos) return [...problems, t('form.tooManyPhotos', { most: LIMITS.photos })];
        try {
          const hash = await call('marketplace.addPhoto', await readFile(file));
          held.add(hash);
          onPhoto(hash);
        } catch (error) {
          problems.push(`${file.name}: ${describe(error)}`);
        }
      }
      return problems;
    },
  });

  function take(event: Event, data: DataTransfer | null) {
    if (!data?.files.length) return;
    event.preventDefault();
    intake.mutate([...data.files]);
  }
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => take(event, event.dataTransfer));
  // Office programs copy a picture of a text along with it.
  useWindowEvent('paste', (event) => event.clipboardData?.getData('text/plain') || take(event, event.clipboardData));

  return { take: intake.mutate, isPending: intake.isPending, problems: intake.data ?? [] };
}
