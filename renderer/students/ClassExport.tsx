import { Anchor, Button, Checkbox, Group, Modal, ScrollArea, Select, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type TemplateName, TEMPLATES } from '#core/students/application.ts';
import type { RosterFilter } from '#core/students/roster.ts';
import { describe, showDone } from '../controls/notify.tsx';
import { call } from '../controls/operations.ts';
import { addressOf } from '../controls/route.ts';

/** Progress and Cancel are in the status bar, so the advisor goes on working meanwhile. */
export function ClassExport({ filter, onClose }: { filter: RosterFilter; onClose(): void }) {
  const { t } = useTranslation(['students', 'common']);
  const [template, setTemplate] = useState<TemplateName | 'own'>('own');
  const [essays, setEssays] = useState(true);

  async function start() {
    const folder = await call('window.choosePath', { to: 'folder' });
    if (!folder) return;
    const students = await call('students.ids', filter);
    onClose();
    const { saved, failed } = await call('students.exportClass', {
      students,
      folder,
      part: essays ? 'all' : 'resume',
      template: template === 'own' ? undefined : template,
    });
    showDone(t('classExport.done', { n: saved }));
    if (failed.length === 0) return;
    notifications.show({
      color: 'red',
      autoClose: false,
      title: t('classExport.failed', { n: failed.length }),
      message: (
        <ScrollArea.Autosize mah={240}>
          {failed.map(({ id, name, failure }) => (
            <Text key={id} size="sm">
              <Anchor href={addressOf('students', { id })} inherit>
                {name}
              </Anchor>{' '}
              {describe(failure)}
            </Text>
          ))}
        </ScrollArea.Autosize>
      ),
    });
  }

  return (
    <Modal
      opened
      title={t('classExport.title')}
      closeButtonProps={{ 'aria-label': t('common:close') }}
      onClose={onClose}
    >
      <Stack>
        <Text size="sm" c="dimmed">
          {t('classExport.hint')}
        </Text>
        <Select
          label={t('application.template')}
          data={(['own', ...TEMPLATES] as const).map((value) => ({ value, label: t(`template.${value}`) }))}
          value={template}
          onChange={(value) => value && setTemplate(value)}
        />
        <Checkbox
          label={t('classExport.withEssays')}
          checked={essays}
          onChange={(event) => setEssays(event.currentTarget.checked)}
        />
        <Group justify="flex-end">
          <Button data-autofocus onClick={start}>
            {t('classExport.chooseFolder')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
