import { Alert, Anchor, Button, Text, Title } from '@mantine/core';
import { ArchiveRestore, FlaskConical, Store } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../controls/Boundary.tsx';
import { Logo } from '../controls/Logo.tsx';
import { describe } from '../controls/notify.tsx';
import { call, queries, useAnswer, useCommand } from '../controls/operations.ts';
import { useSession } from '../controls/session.ts';
import { StaffLanguage } from '../controls/StaffLanguage.tsx';
import { Choice } from './Choice.tsx';
import { NameField } from './fields.tsx';
import { freshKey } from './fresh-key.ts';
import { Restore } from './Restore.tsx';
import { NewPassword, SecretForm, type Typed } from './SecretForm.tsx';
import { Recover, SignIn } from './SignIn.tsx';
import classes from './accounts.module.css';

type Step = 'owner' | 'restore' | 'recover';

function Card({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <div className={classes.card}>
      <Logo size={40} />
      <div>
        <Title order={1} fz={24}>
          {title}
        </Title>
        {hint && (
          <Text c="dimmed" size="sm" mt={6}>
            {hint}
          </Text>
        )}
      </div>
      <Boundary>{children}</Boundary>
    </div>
  );
}

function Welcome({ go }: { go(step: Step): void }) {
  const { t } = useTranslation('accounts');
  const sample = useCommand('desk.createSample');
  const lostDesk = useAnswer('accounts.shelf').length > 0;
  return (
    <>
      {lostDesk && <Alert color="orange">{t('welcome.backupsFound')}</Alert>}
      <Choice
        icon={FlaskConical}
        title={t('welcome.sample')}
        hint={t('welcome.sampleHint')}
        disabled={sample.isPending}
        onClick={() => sample.mutate()}
      />
      <Choice icon={Store} title={t('welcome.empty')} hint={t('welcome.emptyHint')} onClick={() => go('owner')} />
      <Choice
        icon={ArchiveRestore}
        title={t('restore.title')}
        hint={t('welcome.restoreHint')}
        onClick={() => go('restore')}
      />
    </>
  );
}

async function createDesk(typed: Typed) {
  const { recoveryKey } = await call('accounts.createDesk', { name: typed('name'), password: typed('password') });
  freshKey.set(recoveryKey);
}

function Steps() {
  const { t } = useTranslation(['accounts', 'common']);
  const { hasDesk, problem } = useSession();
  const [step, go] = useState<Step>();
  const back = () => go(undefined);

  if (problem && problem.code !== 'common.damaged') {
    return (
      <Card title={t('cannotOpen')} hint={describe(problem)}>
        <Button onClick={() => void queries.invalidateQueries()}>{t('common:retry')}</Button>
      </Card>
    );
  }
  if (problem ?? (hasDesk && step === 'restore')) {
    return (
      <Card title={t('damaged.title')} hint={t('damaged.hint')}>
        <Restore using="accounts.restore" />
        <Anchor component="button" size="sm" onClick={() => void call('accounts.setAside').then(back)}>
          {t('damaged.startAgain')}
        </Anchor>
      </Card>
    );
  }
  if (hasDesk) {
    return step === 'recover' ? (
      <Card title={t('recover.title')} hint={t('recover.hint')}>
        <Recover onCancel={back} />
      </Card>
    ) : (
      <Card title={t('signIn')}>
        <SignIn onForgot={() => go('recover')} onDamage={() => go('restore')} />
      </Card>
    );
  }
  if (step === 'restore') {
    return (
      <Card title={t('restore.title')}>
        <Restore using="accounts.restore" onCancel={back} />
      </Card>
    );
  }
  return step === 'owner' ? (
    <Card title={t('owner.title')} hint={t('owner.hint')}>
      <SecretForm action={t('owner.create')} onSubmit={createDesk} onCancel={back}>
        <NameField required autoFocus />
        <NewPassword />
      </SecretForm>
    </Card>
  ) : (
    <Card title={t('welcome.title')} hint={t('welcome.hint')}>
      <Welcome go={go} />
    </Card>
  );
}

/** All that is seen while nobody is signed in. */
export function Entrance() {
  return (
    <main className={classes.entrance}>
      <StaffLanguage w={170} className={classes.language} />
      <Steps />
    </main>
  );
}
