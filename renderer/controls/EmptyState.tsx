import { Group, Text, ThemeIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './controls.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  hint?: string;
  /** What to do about it. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: Props) {
  return (
    <div className={classes.empty}>
      <ThemeIcon variant="light" color="gray" size={44} radius="xl" fz="lg" mb={4}>
        <Icon />
      </ThemeIcon>
      <Text fw={700}>{title}</Text>
      {hint && (
        <Text size="sm" c="dimmed" maw={440}>
          {hint}
        </Text>
      )}
      {children && (
        <Group mt="xs" gap="xs" justify="center">
          {children}
        </Group>
      )}
    </div>
  );
}
