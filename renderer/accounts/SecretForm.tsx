import { Alert, Button, Group, PasswordInput, type PasswordInputProps, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SHORTEST_PASSWORD } from '#core/accounts/credentials.ts';
import { Refusal } from '#core/refusal.ts';
import { describe } from '../controls/notify.tsx';

/** Gives what was typed into the field of that name. */
export type Typed = (name: string) => string;

interface Props {
  /** The label of its button. */
  action: string;
  color?: string;
  onSubmit(typed: Typed): Promise<unknown>;
  onFail?(error: Error): void;
  onCancel?(): void;
  children?: ReactNode;
}

/** A form that is sent on purpose and never kept as a draft, as any with a password must be. */
export function SecretForm({ action, color, onSubmit, onFail, onCancel, children }: Props) {
  const { t } = useTranslation();
  const sending = useMutation({
    async mutationFn(form: HTMLFormElement) {
      const data = new FormData(form);
      if (data.has('again') && data.get('again') !== data.get('password'))
        throw new Refusal('accounts.passwordsDiffer');
      await onSubmit((name) => String(data.get(name) ?? ''));
    },
    onError(error, form) {
      form.querySelector<HTMLInputElement>('[autocomplete=current-password]')?.select();
      onFail?.(error);
    },
  });
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        // The browser's own messages are in the system's language, so an empty field is only pointed at.
        const empty = event.currentTarget.querySelector<HTMLElement>('input:invalid');
        if (empty) empty.focus();
        else if (!sending.isPending) sending.mutate(event.currentTarget);
      }}
    >
      <Stack gap="sm">
        {children}
        {sending.error && (
          <Alert color="red" py="xs">
            {describe(sending.error)}
          </Alert>
        )}
        <Group gap="xs" mt="xs" wrap="nowrap">
          {onCancel && (
            <Button variant="default" flex="none" onClick={onCancel}>
              {t('cancel')}
            </Button>
          )}
          <Button type="submit" flex={1} color={color} loading={sending.isPending}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function Password(props: PasswordInputProps) {
  const { t } = useTranslation('accounts');
  return (
    <PasswordInput
      name="password"
      label={t('password')}
      autoComplete="current-password"
      required
      withAsterisk={false}
      visibilityToggleButtonProps={{ 'aria-label': t('showTyping') }}
      {...props}
    />
  );
}

export function NewPassword({ first }: { first?: boolean }) {
  const { t } = useTranslation('accounts');
  return (
    <>
      <Password
        label={t('newPassword')}
        description={t('passwordAdvice', { least: SHORTEST_PASSWORD })}
        autoComplete="new-password"
        data-autofocus={first}
      />
      <Password name="again" label={t('onceMore')} autoComplete="new-password" />
    </>
  );
}
