import { ActionIcon, Button, Group, Modal, Select, Stack, Text } from '@mantine/core';
import { CircleCheck, Maximize2, Minimize2, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { essaysIn, type Part } from '#core/students/application.ts';
import type { Finding, Place } from '#core/students/check.ts';
import type { Essay } from '#core/students/essays.ts';
import type { StudentApplication } from '#core/students/kinds.ts';
import { saveAll } from '../../controls/autosave.ts';
import { describe } from '../../controls/notify.tsx';
import { call, useLiveAnswer } from '../../controls/operations.ts';
import type { Params } from '../../controls/route.ts';
import { PdfActions, type Purpose } from '../../pdf/PdfActions.tsx';
import { PdfPreview } from '../../pdf/PdfPreview.tsx';
import { idOfPlace } from './editing.ts';
import { Findings } from './Findings.tsx';

interface Props {
  student: string;
  application?: StudentApplication;
  /** The essay being written, which the preview then shows. */
  essay?: Essay;
  enlarged: boolean;
  go(params: Params): void;
}

/** The PDF as it would be exported, what the check finds in it, and the ways out. */
export function DocumentPane({ student, application, essay, enlarged, go }: Props) {
  const { t } = useTranslation(['students', 'common']);
  const essays = application ? essaysIn(application, 'all') : [];
  const parts: Part[] = essays.length > 0 ? ['all', 'resume', ...essays] : ['resume'];
  const [picked, setPicked] = useState<Partial<Record<Essay | 'resume', Part>>>({});
  const part = [picked[essay ?? 'resume'], essay, ...parts].find((each) => each && parts.includes(each)) ?? 'resume';
  const request = { student, application: application?.id, part };
  const { data, error } = useLiveAnswer('students.preview', request, { gcTime: 0, throwOnError: false });
  const findings = data?.findings ?? [];
  const [listed, setListed] = useState(false);
  const [asking, setAsking] = useState<{ findings: Finding[]; answer(goOn: boolean): void }>();

  function goTo(place: Place) {
    asking?.answer(false);
    go({
      tab: place.in,
      enlarged: undefined,
      focus: idOfPlace(place),
      ...(place.in === 'essay' && { essay: place.essay }),
    });
  }

  async function checkedFile(purpose: Purpose) {
    if (!(await saveAll())) return undefined;
    const { findings: found } = await call('students.preview', request);
    const goOn = found.length === 0 || (await new Promise((answer) => setAsking({ findings: found, answer })));
    setAsking(undefined);
    return goOn ? call('students.export', { ...request, purpose }) : undefined;
  }

  const labelOf = (each: Part) => t(each === 'all' ? 'part.all' : each === 'resume' ? 'print.resume' : `essay.${each}`);
  return (
    <>
      <Stack gap={6} px="sm" py={6}>
        <PdfActions file={checkedFile} />
        <Group gap="xs" justify="space-between">
          <Select
            size="xs"
            w={190}
            aria-label={t('part.label')}
            data={parts.map((value) => ({ value, label: labelOf(value) }))}
            value={part}
            onChange={(next) => setPicked({ ...picked, [essay ?? 'resume']: next })}
          />
          <ActionIcon
            variant="subtle"
            color="gray"
            mr="auto"
            aria-label={t('enlarge')}
            aria-pressed={enlarged}
            onClick={() => go({ enlarged: enlarged ? undefined : '1' })}
          >
            {enlarged ? <Minimize2 /> : <Maximize2 />}
          </ActionIcon>
          {findings.length > 0 ? (
            <Button
              size="compact-sm"
              variant="light"
              color="orange"
              leftSection={<TriangleAlert />}
              aria-expanded={listed}
              onClick={() => setListed(!listed)}
            >
              {t('check.count', { n: findings.length })}
            </Button>
          ) : (
            data && (
              <Group gap={6} c="var(--mantine-color-green-text)" fz="sm">
                <CircleCheck /> {t('check.clear')}
              </Group>
            )
          )}
        </Group>
        {(listed || data?.bytes === null) && <Findings findings={findings} onGo={goTo} />}
        {error && (
          <Text size="sm" c="var(--mantine-color-error)" role="alert">
            {describe(error)}
          </Text>
        )}
      </Stack>
      <PdfPreview bytes={error ? null : data?.bytes} />
      {asking && (
        <Modal
          opened
          returnFocus={false}
          title={t('check.title')}
          closeButtonProps={{ 'aria-label': t('common:close') }}
          onClose={() => asking.answer(false)}
        >
          <Findings full findings={asking.findings} onGo={goTo} />
          <Group justify="flex-end" mt="md">
            <Button
              variant="default"
              disabled={asking.findings.some(({ problem }) => problem === 'noGlyph')}
              onClick={() => asking.answer(true)}
            >
              {t('check.anyway')}
            </Button>
          </Group>
        </Modal>
      )}
    </>
  );
}
