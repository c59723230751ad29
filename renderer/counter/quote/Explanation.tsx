import { Button, Modal, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { QuoteTerm } from '#core/counter/breakdown.ts';

interface Props {
  term: QuoteTerm | undefined;
  /** To be read from a metre away. */
  large?: boolean;
  onClose(): void;
}

export function Explanation({ term, large, onClose }: Props) {
  const { t } = useTranslation('quote');
  if (!term) return null;
  return (
    <Modal
      opened
      size={large ? '62%' : 'md'}
      padding={large ? 40 : 'lg'}
      radius="lg"
      zIndex={300}
      withCloseButton={false}
      title={t(`terms.${term}`)}
      styles={large ? { title: { fontSize: '5vh' } } : undefined}
      onClose={onClose}
    >
      <Text fz={large ? '4vh' : 'md'}>{t(`explain.${term}`)}</Text>
      <Button fullWidth variant="light" mt="xl" size={large ? 'xl' : 'sm'} onClick={onClose}>
        {t('screen.close')}
      </Button>
    </Modal>
  );
}
