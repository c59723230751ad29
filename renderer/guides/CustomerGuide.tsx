import { Box } from '@mantine/core';
import { useCallback, useEffect, useRef } from 'react';
import type { GuideView } from '#core/guides/customer-view.ts';
import { Notices } from './Notices.tsx';
import { type PictureProps, Prose } from './Prose.tsx';
import classes from './prose.module.css';

export function CustomerGuide({ view }: { view: GuideView }) {
  const { title, locale, blocks, images, turned = 0 } = view;
  const sheet = useRef<HTMLDivElement>(null);
  const lastTurned = useRef(turned);
  useEffect(() => {
    sheet.current?.scrollBy({ top: (turned - lastTurned.current) * innerHeight * 0.8, behavior: 'smooth' });
    lastTurned.current = turned;
  }, [turned]);
  const Picture = useCallback(({ hash, alt }: PictureProps) => <img src={images[hash]} alt={alt} />, [images]);
  return (
    <Box
      key={title}
      ref={sheet}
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
