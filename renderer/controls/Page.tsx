import { ActionIcon, Group, Title } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from './Boundary.tsx';
import classes from './controls.module.css';

interface Props {
  title: ReactNode;
  /** Beside the title: tabs, a search field, a state. */
  tools?: ReactNode;
  /** At the far end, the main one last. */
  actions?: ReactNode;
  onBack?(): void;
  /** The content has no padding and fills the page as a flex column, for lists and panes that scroll by themselves. */
  fill?: boolean;
  children: ReactNode;
}

/** The frame of every screen: a header that stays, and content under it. */
export function Page({ title, tools, actions, onBack, fill, children }: Props) {
  const { t } = useTranslation();
  return (
    <div className={classes.page}>
      <div className={classes.header}>
        {onBack && (
          <ActionIcon variant="subtle" color="gray" aria-label={t('back')} onClick={onBack}>
            <ArrowLeft />
          </ActionIcon>
        )}
        <Title order={1}>{title}</Title>
        {tools}
        <Group gap="xs" ml="auto">
          {actions}
        </Group>
      </div>
      <div className={fill ? classes.filling : classes.scrolling} tabIndex={fill ? undefined : 0}>
        <Boundary resetOn={location.hash}>{children}</Boundary>
      </div>
    </div>
  );
}
