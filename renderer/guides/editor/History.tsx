import { Box, Button, Flex, Group, Modal, NavLink, Stack, Text } from '@mantine/core';
import { History as HistoryIcon } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { Changes } from './Changes.tsx';
import type { Opened } from './opened.ts';

interface Props {
  opened: Opened;
  onClose(): void;
}

export function History(props: Props) {
  const { t } = useTranslation('guides');
  return (
    <Modal opened size={900} title={t('history.title')} onClose={props.onClose}>
      <Boundary>
        <Revisions {...props} />
      </Boundary>
    </Modal>
  );
}

function Revisions({ opened: { slug, language, text, hasDraft }, onClose }: Props) {
  const { t } = useTranslation('guides');
  const { moment } = useFormats();
  const edition = { slug, language };
  const revisions = useAnswer('guides.history', edition);
  const [chosen, setChosen] = useState(0);
  const revision = revisions[chosen];
  if (!revision) return <EmptyState icon={HistoryIcon} title={t('history.empty')} hint={t('history.emptyHint')} />;

  const restore = async () => {
    await call('guides.restore', { id: revision.id });
    onClose();
    showDone(t('history.restored'), () =>
      hasDraft ? call('guides.saveDraft', { ...edition, ...text }) : call('guides.discardDraft', edition),
    );
  };
  return (
    <Flex h="min(480px, 65vh)" gap="lg">
      <Box w={240} flex="none" style={{ overflow: 'auto' }}>
        {revisions.map(({ id, at, by }, index) => (
          <NavLink
            key={id}
            component="button"
            active={index === chosen}
            aria-pressed={index === chosen}
            label={by === null ? t('history.imported') : moment(at)}
            description={by ?? t('history.until', { moment: moment(at) })}
            onClick={() => setChosen(index)}
          />
        ))}
      </Box>
      <Stack flex={1} miw={0} gap="xs">
        <Group justify="space-between">
          <Text size="sm" c="dimmed">
            {t(revisions[chosen + 1] ? 'history.compared' : 'history.first')}
          </Text>
          <Button onClick={restore}>{t('history.restore')}</Button>
        </Group>
        <Box flex={1} tabIndex={0} style={{ overflow: 'auto' }}>
          <Changes before={revisions[chosen + 1] ?? revision} after={revision} lang={language} />
        </Box>
      </Stack>
    </Flex>
  );
}
