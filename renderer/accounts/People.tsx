import { Badge, Button, Checkbox, Modal, Select, Switch, Table } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Role } from '#core/permissions.ts';
import { showDone } from '../controls/notify.tsx';
import { call, type Output, useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { useMay, useSession } from '../controls/session.ts';
import { NameField } from './fields.tsx';
import { freshKey } from './fresh-key.ts';
import { PersonForm } from './PersonForm.tsx';
import { NewPassword, Password, SecretForm, type Typed } from './SecretForm.tsx';
import { Section } from './Section.tsx';

type Member = Output<'accounts.people'>[number];

const IDLE_CHOICES = [1, 3, 5, 10, 15, 30, 60];

function Roles({ roles }: { roles: Role[] }) {
  const { t } = useTranslation('accounts');
  return <Table.Td c="dimmed">{roles.map((role) => t(`roles.${role}`)).join(', ')}</Table.Td>;
}

function ClaimSample() {
  const { t } = useTranslation('accounts');
  async function claim(typed: Typed) {
    const owner = { name: typed('name'), password: typed('password'), keepSamples: typed('keep') !== '' };
    freshKey.set((await call('accounts.claimSample', owner)).recoveryKey);
  }
  return (
    <Section title={t('sample.claim')} hint={t('sample.claimHint')}>
      <div style={{ maxWidth: 400 }}>
        <SecretForm action={t('owner.create')} onSubmit={claim}>
          <NameField required />
          <NewPassword />
          <Checkbox name="keep" label={t('sample.keep')} />
        </SecretForm>
      </div>
    </Section>
  );
}

function Staff() {
  const { t } = useTranslation(['accounts', 'common']);
  const people = useAnswer('accounts.people');
  const [editing, setEditing] = useState<Member | 'new'>();
  const [resetting, setResetting] = useState<Member>();
  const change = useCommand('accounts.changePerson');
  const me = useSession().person?.id;
  async function reset(id: string, typed: Typed) {
    await call('accounts.resetPassword', { id, password: typed('password') });
    setResetting(undefined);
    showDone(t('passwordSet'));
  }
  const add = (
    <Button leftSection={<Plus />} onClick={() => setEditing('new')}>
      {t('people.add')}
    </Button>
  );
  return (
    <Section title={t('people.here')} hint={t('people.hint')} control={add}>
      <Table aria-label={t('people.here')}>
        <Table.Tbody>
          {people.map((member) => (
            <Table.Tr key={member.id}>
              <Table.Td fw={700}>
                {member.name} {member.barred && <Badge color="red">{t('people.barred')}</Badge>}
                {member.disabled && <Badge color="gray">{t('people.off')}</Badge>}
              </Table.Td>
              <Roles roles={member.roles} />
              <Table.Td ta="end">
                <Button size="compact-sm" variant="subtle" onClick={() => setEditing(member)}>
                  {t('common:edit')}
                </Button>
                {member.id !== me && (
                  <Button size="compact-sm" variant="subtle" onClick={() => setResetting(member)}>
                    {t('setPassword')}
                  </Button>
                )}
              </Table.Td>
              <Table.Td w={56}>
                {member.id !== me && (
                  <Switch
                    aria-label={t('people.maySignIn', { name: member.name })}
                    title={t('people.maySignIn', { name: member.name })}
                    checked={!member.disabled}
                    onChange={() => change.mutate({ id: member.id, disabled: !member.disabled })}
                  />
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {editing && <PersonForm member={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />}
      {resetting && (
        <Modal opened title={`${t('setPassword')}: ${resetting.name}`} onClose={() => setResetting(undefined)}>
          <SecretForm action={t('setPassword')} onSubmit={(typed) => reset(resetting.id, typed)}>
            <NewPassword first />
          </SecretForm>
        </Modal>
      )}
    </Section>
  );
}

function StaffElsewhere() {
  const { t } = useTranslation('accounts');
  const people = useAnswer('accounts.peopleElsewhere');
  const bar = useCommand('accounts.bar');
  if (people.length === 0) return null;
  return (
    <Section title={t('people.elsewhere')} hint={t('people.elsewhereHint')}>
      <Table aria-label={t('people.elsewhere')}>
        <Table.Tbody>
          {people.map(({ id, name, desk, roles, disabled, barred }) => (
            <Table.Tr key={id}>
              <Table.Td fw={700}>{name}</Table.Td>
              <Table.Td>{desk}</Table.Td>
              <Roles roles={roles} />
              <Table.Td>
                {(barred || disabled) && (
                  <Badge color="gray">{t(barred ? 'people.off' : 'people.disabledThere')}</Badge>
                )}
              </Table.Td>
              <Table.Td w={56}>
                <Switch
                  aria-label={t('people.maySignIn', { name })}
                  title={t('people.maySignIn', { name })}
                  checked={!barred}
                  onChange={() => bar.mutate({ id, barred: !barred })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function IdleLock() {
  const { t } = useTranslation('accounts');
  const minutes = useAnswer('accounts.idleMinutes');
  const set = useCommand('accounts.setIdleMinutes');
  const data = [...new Set([...IDLE_CHOICES, minutes])].map((each) => ({
    value: String(each),
    label: t('idle.minutes', { minutes: each }),
  }));
  const choice = (
    <Select
      w={140}
      aria-label={t('idle.title')}
      data={data}
      value={String(minutes)}
      onChange={(value) => set.mutate({ minutes: Number(value) })}
    />
  );
  return <Section title={t('idle.title')} hint={t('idle.hint')} control={choice} />;
}

function NewRecoveryKey() {
  const { t } = useTranslation('accounts');
  const [asking, setAsking] = useState(false);
  async function replace(typed: Typed) {
    const { recoveryKey } = await call('accounts.replaceRecoveryKey', { password: typed('password') });
    setAsking(false);
    freshKey.set(recoveryKey);
  }
  const button = (
    <Button variant="default" onClick={() => setAsking(true)}>
      {t('key.replace')}
    </Button>
  );
  return (
    <Section title={t('key.title')} hint={t('key.replaceHint')} control={button}>
      <Modal opened={asking} title={t('key.replace')} onClose={() => setAsking(false)}>
        <SecretForm action={t('key.replace')} onSubmit={replace}>
          <Password data-autofocus />
        </SecretForm>
      </Modal>
    </Section>
  );
}

function LeftoverSamples() {
  const { t } = useTranslation('accounts');
  const remove = useCommand('accounts.removeSamples');
  if (!useAnswer('accounts.hasSamples')) return null;
  const button = (
    <Button variant="default" loading={remove.isPending} onClick={() => remove.mutate()}>
      {t('sample.remove')}
    </Button>
  );
  return <Section title={t('sample.left')} hint={t('sample.leftHint')} control={button} />;
}

export function People() {
  const { t } = useTranslation('accounts');
  const { isSample } = useSession();
  const may = useMay();
  return (
    <Page title={t('people.title')}>
      {isSample ? (
        <ClaimSample />
      ) : (
        <>
          <Staff />
          {may('administer') && <StaffElsewhere />}
          <IdleLock />
          <NewRecoveryKey />
          <LeftoverSamples />
        </>
      )}
    </Page>
  );
}
