import { Alert, Button, Checkbox, NumberInput, Stack, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Fields } from '#core/store/kind.ts';
import { describe } from '../controls/notify.tsx';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { useFieldNames } from './fields.ts';

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The texts, numbers and switches of a refused record, which goes to the server again once they are put right. */
export function RefusedEditor({ seq, onDone }: { seq: number; onDone(): void }) {
  const { t } = useTranslation('sync');
  const { kind, record: id, mine, reason, fields: changed } = useAnswer('sync.entry', { seq });
  const wording = useFieldNames()(kind);
  const [edits, setEdits] = useState<Fields>({});
  const send = useCommand('sync.edit', { onSuccess: onDone, onError() {} });
  const record = Object.entries({ ...mine, ...edits }).filter(([name]) => mine?.[name] !== id);

  function inputFor(path: string[], value: unknown, onChange: (next: unknown) => void): React.ReactNode {
    const [key, label] = [path.join('.'), wording.path(path)];
    if (typeof value === 'string')
      return (
        <Textarea
          key={key}
          label={label}
          autosize
          maxRows={8}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      );
    if (typeof value === 'number')
      return (
        <NumberInput
          key={key}
          label={label}
          hideControls
          defaultValue={value}
          onChange={(next) => onChange(Number(next))}
        />
      );
    if (typeof value === 'boolean')
      return (
        <Checkbox key={key} label={label} checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      );
    if (!isObject(value)) return null;
    return Object.entries(value).map(([name, inner]) =>
      inputFor([...path, name], inner, (next) => onChange({ ...value, [name]: next })),
    );
  }

  return (
    <Stack gap="sm">
      <Alert color="red">{describe(send.error ?? reason)}</Alert>
      {record
        .toSorted(([one], [other]) => Number(changed.includes(other)) - Number(changed.includes(one)))
        .map(([name, value]) => inputFor([name], value, (next) => setEdits({ ...edits, [name]: next })))}
      <Button ml="auto" loading={send.isPending} onClick={() => send.mutate({ seq, fields: edits })}>
        {t('refused.sendAgain')}
      </Button>
    </Stack>
  );
}
