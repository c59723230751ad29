import { Divider, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';

/** Goes above the similar results, so that no one takes them for matches. */
export function SimilarDivider({ hasMatches = true }: { hasMatches?: boolean }) {
  const { t } = useTranslation('search');
  const label = t(hasMatches ? 'similar' : 'onlySimilar');
  return <Divider my="xs" labelPosition="left" label={label} aria-label={label} />;
}

/** Goes above matches that were found under another keyboard layout. */
export function Retyped({ query }: { query?: string }) {
  const { t } = useTranslation('search');
  return (
    query && (
      <Text size="sm" c="dimmed" role="status">
        {t('retyped', { query })}
      </Text>
    )
  );
}
