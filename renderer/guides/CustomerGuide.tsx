import { Box } from '@mantine/core';
import { useCallback } from 'react';
import type { GuideView } from '#core/guides/customer-view.ts';
import { Notices } from './Notices.tsx';
import { type PictureProps, Prose } from './Prose.tsx';
import classes from './prose.module.css';

export function CustomerGuide({ view }: { view: GuideView }) {
  const { title, locale, blocks, images } = view;
  const Picture = useCallback(({ hash, alt }: PictureProps) => <img src={images[hash]} alt={alt} />, [images]);
  return (
    <Box
      key={title}
      flex={1}
      py={40}
      px="max(48px, 50% - 560px)"
      fz={26}
      tabIndex={0}
      style={{ overflow: 'auto', outline: 0 }}
    >
      <h1 className={classes.title} lang={locale}>
        {title}
      </h1>
      <Notices {...view} />
      <Prose blocks={blocks} lang={locale} under={1} Picture={Picture} />
    </Box>
  );
}
