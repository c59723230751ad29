import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { describeFailure } from '#core/language/texts.ts';
import { type Failure, Refusal } from '#core/refusal.ts';
import { texts } from './language.ts';

/** A failure, or anything that was thrown, in the staff's words. */
export function describe(problem: unknown): string {
  const isFailure = problem instanceof Refusal || (!(problem instanceof Error) && Boolean((problem as Failure)?.code));
  return describeFailure(texts, isFailure ? (problem as Failure) : { code: 'common.fault', params: {} });
}

export function showFailure(problem: unknown): void {
  const message = describe(problem);
  const cancelled = problem instanceof Refusal && problem.code === 'common.cancelled';
  notifications.show({ id: message, message, color: cancelled ? 'gray' : 'red', autoClose: cancelled ? 3000 : 12_000 });
}

/** Says that something is done, and offers to take it back where `undo` is given. */
export function showDone(message: string, undo?: () => unknown): void {
  const takeBack = () => {
    notifications.hide(id);
    undo?.();
  };
  const id = notifications.show({
    role: 'status',
    autoClose: undo ? 10_000 : 3500,
    message: (
      <Group justify="space-between" wrap="nowrap" c="var(--mantine-color-text)">
        {message}
        {undo && (
          <Button size="compact-sm" variant="subtle" flex="none" onClick={takeBack}>
            {texts.t('undo')}
          </Button>
        )}
      </Group>
    ),
  });
}
