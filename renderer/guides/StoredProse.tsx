import { Text } from '@mantine/core';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { call, useLiveAnswer } from '../controls/operations.ts';
import { type PictureProps, Prose } from './Prose.tsx';

export function StoredPicture({ hash, alt }: PictureProps) {
  const { t } = useTranslation('guides');
  const { data: url } = useLiveAnswer('guides.image', { hash });
  if (url) return <img src={url} alt={alt} />;
  return (
    url === null && (
      <Text c="dimmed" size="sm">
        {alt} ({t('pictureAway')})
      </Text>
    )
  );
}

/** A guide's text in the staff's window, where pictures come from the desk and links open in the browser. */
export function StoredProse(props: Omit<ComponentProps<typeof Prose>, 'Picture' | 'onLink'>) {
  return <Prose {...props} Picture={StoredPicture} onLink={(url) => void call('window.openLink', { url })} />;
}
