import { Alert, Button, FileButton, Group, Loader, Modal, Paper, Stack, Text } from '@mantine/core';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { FileSpreadsheet, TriangleAlert } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Failure, Refusal } from '#core/refusal.ts';
import { LIMITS, type SheetAnswers, type SheetSource } from '#core/sheets/sheet.ts';
import { EmptyState } from '../controls/EmptyState.tsx';
import { describe, showFailure } from '../controls/notify.tsx';
import { sheetOf, useIncomingSheet } from './incoming.ts';
import { Questions } from './Questions.tsx';

/** What every preview says: `encoding` from the workbook, and the rest from `readRows`. */
export interface SheetPreview {
  encoding?: string;
  problems: Failure[];
  problemCount: number;
}

interface Props<Preview extends SheetPreview> {
  title: string;
  /** A sheet that was dropped or pasted on the page: see `useIncomingSheet`. */
  initial?: SheetSource;
  /** In place of the usual note on formats. */
  hint?: string;
  /** Extensions that this import reads besides sheets, such as `.xlf`. */
  alsoAccepts?: string[];
  preview(source: SheetSource): Promise<Preview>;
  /** Whatever else `preview` depends on, as plain data: it runs again when this changes. */
  dependsOn?: unknown;
  /** The dialog closes when it resolves. */
  apply(source: SheetSource, preview: Preview): Promise<unknown>;
  /** For a preview that has no bad cell and still cannot be imported. */
  blocked?(preview: Preview): boolean;
  onClose(): void;
  /** The area's own fields, beside the encoding. */
  fields?: ReactNode;
  /** What would change. It is drawn beside bad cells too, so that columns can be mapped. */
  children(preview: Preview, answer: (answers: SheetAnswers) => void, source: SheetSource): ReactNode;
}

const ACCEPTED = '.xlsx,.xls,.xlsm,.ods,.csv,.tsv,.txt,.json,.jsonl,.ndjson';

/** Any import: takes a file or pasted cells, asks what they leave open, shows the preview and applies it. */
export function ImportDialog<Preview extends SheetPreview>(props: Props<Preview>) {
  const { title, initial, hint, preview, dependsOn, apply, blocked, onClose, fields, children } = props;
  const { t } = useTranslation(['sheets', 'common']);
  // A file's bytes make a poor query key, so each state of the source has a number.
  const [{ source, number }, setState] = useState({ source: initial, number: 0 });
  const take = (next: SheetSource) => setState((last) => ({ source: next, number: last.number + 1 }));
  const answer = (answers: SheetAnswers) => source && take({ ...source, ...answers });

  const reading = useQuery({
    queryKey: ['sheet preview', useId(), number, dependsOn],
    queryFn: () => preview(source as SheetSource),
    enabled: source !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const applying = useMutation({
    mutationFn: async () => source && reading.data && apply(source, reading.data),
    onSuccess: onClose,
    onError: showFailure,
  });
  useIncomingSheet(take, !applying.isPending);

  const { data, error, isFetching } = reading;
  const problems = error instanceof Refusal ? [error] : (data?.problems ?? []);
  const isReady = data && !error && !isFetching && data.problemCount === 0 && !blocked?.(data);
  const picker = (label: string, variant: string) => (
    <FileButton
      key={number}
      accept={[ACCEPTED, ...(props.alsoAccepts ?? [])].join()}
      onChange={(file) => file && void sheetOf(file).then(take, showFailure)}
    >
      {(opens) => (
        <Button {...opens} variant={variant} data-autofocus={!source || undefined}>
          {label}
        </Button>
      )}
    </FileButton>
  );

  return (
    <Modal opened title={title} size={source ? 1000 : 'lg'} onClose={onClose} closeOnClickOutside={false}>
      {!source ? (
        <Paper withBorder bg="var(--surface)" style={{ borderStyle: 'dashed' }}>
          <EmptyState
            icon={FileSpreadsheet}
            title={t('drop')}
            hint={hint ?? t('formats', { limit: LIMITS.fileMegabytes })}
          >
            {picker(t('choose'), 'filled')}
          </EmptyState>
        </Paper>
      ) : (
        <Stack gap="md">
          <Group align="end" gap="sm">
            {fields}
            <Questions answers={source} encoding={data?.encoding} problems={problems} onAnswer={answer} />
          </Group>
          {error && (
            <Alert color="red" icon={<TriangleAlert />}>
              {describe(error)}
            </Alert>
          )}
          {data && data.problemCount > 0 && (
            <Alert
              color="red"
              icon={<TriangleAlert />}
              title={data.problems[0]?.params.row ? t('problems', { count: data.problemCount }) : undefined}
            >
              <Stack gap={2} mah={130} tabIndex={0} style={{ overflowY: 'auto' }}>
                {data.problems.map((problem, index) => (
                  <div key={index}>{describe(problem)}</div>
                ))}
              </Stack>
            </Alert>
          )}
          {data && children(data, answer, source)}
          <Group
            gap="xs"
            wrap="nowrap"
            pos="sticky"
            bottom={0}
            py="sm"
            mb="-md"
            bg="var(--mantine-color-body)"
            style={{ zIndex: 2 }}
          >
            {picker(t('chooseAnother'), 'default')}
            <Text size="sm" c="dimmed" truncate flex={1} role="status">
              {isFetching ? t('reading') : (source.name ?? t('pasted'))}
            </Text>
            {isFetching && <Loader size="xs" />}
            <Button variant="default" onClick={onClose}>
              {t('common:cancel')}
            </Button>
            <Button disabled={!isReady} loading={applying.isPending} onClick={() => applying.mutate()}>
              {t('apply')}
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}
