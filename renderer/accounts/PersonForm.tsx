import { Checkbox, Modal, SimpleGrid } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Person, type Role, ROLES } from '#core/permissions.ts';
import { Refusal } from '#core/refusal.ts';
import { call } from '../controls/operations.ts';
import { NameField } from './fields.tsx';
import { NewPassword, SecretForm, type Typed } from './SecretForm.tsx';

/** Adds a person, or changes the name and roles of `member`. */
export function PersonForm({ member, onClose }: { member?: Person; onClose(): void }) {
  const { t } = useTranslation(['accounts', 'common']);
  const [roles, setRoles] = useState<Role[]>(member?.roles ?? []);
  async function save(typed: Typed) {
    if (roles.length === 0) throw new Refusal('accounts.noRole');
    const profile = { name: typed('name'), roles };
    if (member) await call('accounts.changePerson', { ...profile, id: member.id });
    else await call('accounts.addPerson', { ...profile, password: typed('password') });
    onClose();
  }
  return (
    <Modal opened size={560} title={member?.name ?? t('people.add')} onClose={onClose}>
      <SecretForm action={t(member ? 'common:save' : 'common:add')} onSubmit={save}>
        <NameField required defaultValue={member?.name} data-autofocus />
        <Checkbox.Group
          label={t('people.roles')}
          value={roles}
          onChange={(chosen) => setRoles(ROLES.filter((role) => chosen.includes(role)))}
        >
          <SimpleGrid cols={2} spacing="sm" mt={6}>
            {ROLES.map((role) => (
              <Checkbox key={role} value={role} label={t(`roles.${role}`)} description={t(`duties.${role}`)} />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
        {!member && <NewPassword />}
      </SecretForm>
    </Modal>
  );
}
