import { Text } from '@mantine/core';

/** A cell of a list: what it is, over its particulars. */
export function TwoLines({ first, second, urgent }: { first: string; second?: string; urgent?: boolean }) {
  return (
    <>
      <Text size="sm" truncate c={urgent ? 'orange' : undefined} fw={urgent ? 700 : undefined}>
        {first}
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {second}
      </Text>
    </>
  );
}
