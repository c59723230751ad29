import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './accounts.module.css';

interface Props {
  title: string;
  hint?: string;
  /** Beside the title. */
  control?: ReactNode;
  children?: ReactNode;
}

/** One matter on a page of settings. */
export function Section({ title, hint, control, children }: Props) {
  return (
    <section className={classes.section}>
      <Group justify="space-between" align="start">
        <div className={classes.about}>
          <Title order={2} size="h3">
            {title}
          </Title>
          {hint && (
            <Text size="sm" c="dimmed" mt={2}>
              {hint}
            </Text>
          )}
        </div>
        {control && <Group gap="xs">{control}</Group>}
      </Group>
      {children}
    </section>
  );
}
