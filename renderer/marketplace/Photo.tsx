import { Modal, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Image, ImageOff } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useImageUrl } from '../controls/files.ts';
import { call } from '../controls/operations.ts';
import classes from './marketplace.module.css';

type Size = 'thumbnail' | 'full';

/** A hash always names the same picture, so only one that could not be fetched is asked for again. */
export const photoQuery = (hash: string, size: Size = 'thumbnail') => ({
  queryKey: ['listing photo', hash, size],
  queryFn: () => call('marketplace.photo', { hash, size }),
  staleTime: Infinity,
  gcTime: size === 'full' ? 0 : 30_000,
});

export function Photo({ hash, size = 'thumbnail' }: { hash?: string | null; size?: Size }) {
  const { t } = useTranslation('marketplace');
  const { data } = useQuery({
    ...photoQuery(hash ?? '', size),
    enabled: Boolean(hash),
    refetchInterval: ({ state }) => state.data === null && 10_000,
  });
  const url = useImageUrl(data);
  return (
    <span className={classes.photo}>
      {url && <img src={url} alt="" />}
      {!hash && <Image />}
      {data === null && <ImageOff role="img" aria-label={t('photoMissing')} />}
    </span>
  );
}

/** Thumbnails, each of which opens at full size. */
export function Photos({ hashes, added = [] }: { hashes: string[]; added?: string[] }) {
  const { t } = useTranslation(['marketplace', 'common']);
  const [opened, setOpened] = useState<number>();
  const nameOf = (at: number) => t('photoNumber', { n: at + 1 });
  return (
    <div className={classes.photos}>
      {hashes.map((hash, at) => (
        <UnstyledButton
          key={hash}
          aria-label={nameOf(at)}
          data-added={added.includes(hash) || undefined}
          onClick={() => setOpened(at)}
        >
          <Photo hash={hash} />
        </UnstyledButton>
      ))}
      {opened !== undefined && (
        <Modal
          opened
          size="xl"
          title={nameOf(opened)}
          closeButtonProps={{ 'aria-label': t('common:close') }}
          onClose={() => setOpened(undefined)}
        >
          <Photo hash={hashes[opened]} size="full" />
        </Modal>
      )}
    </div>
  );
}
