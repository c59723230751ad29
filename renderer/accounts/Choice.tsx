import { Text, ThemeIcon, UnstyledButton } from '@mantine/core';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import classes from './accounts.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  hint?: string;
  disabled?: boolean;
  onClick(): void;
}

/** One of a few ways to go on. */
export function Choice({ icon: Icon, title, hint, ...button }: Props) {
  return (
    <UnstyledButton className={classes.choice} {...button}>
      <ThemeIcon component="span" variant="light" size={36} fz="md">
        <Icon />
      </ThemeIcon>
      <span>
        <Text span display="block" fw={700}>
          {title}
        </Text>
        <Text span display="block" size="sm" c="dimmed">
          {hint}
        </Text>
      </span>
      <ChevronRight />
    </UnstyledButton>
  );
}
