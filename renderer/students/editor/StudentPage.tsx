import { Group, Tabs } from '@mantine/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { ESSAYS } from '#core/students/essays.ts';
import { nameOf } from '#core/students/profile.ts';
import { Boundary } from '../../controls/Boundary.tsx';
import { useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { RecordState } from '../../sync/RecordState.tsx';
import { ReminderBadge } from '../badges.tsx';
import { ApplicationPicker, NoApplication } from './ApplicationPicker.tsx';
import { ApplicationTab } from './ApplicationTab.tsx';
import { DetailsTab } from './DetailsTab.tsx';
import { DocumentPane } from './DocumentPane.tsx';
import { EssayTab } from './EssayTab.tsx';
import { ExportsTab } from './ExportsTab.tsx';
import { HistoryTab } from './HistoryTab.tsx';
import { NotesTab } from './NotesTab.tsx';
import { StudentMenu } from './StudentMenu.tsx';
import classes from '../students.module.css';

/** The first four are named as the check names places. */
const TABS = ['details', 'history', 'application', 'essay', 'notes', 'exports'] as const;

/** `params.focus` is the id of a control to put the cursor in. */
export function StudentPage({ id, params }: { id: string; params: Params }) {
  const { t } = useTranslation('students');
  const { student, applications, reminders } = useAnswer('students.get', { id });
  const application = applications.find((each) => each.id === params.application) ?? applications[0];
  const tab = TABS.find((each) => each === params.tab) ?? 'details';
  const essay = ESSAYS.find((each) => each === params.essay) ?? ESSAYS[0];
  const go = (changes: Params) => navigate('students', { ...params, focus: undefined, ...changes }, { replace: true });
  const choose = (chosen: string) => go({ application: chosen });

  useEffect(() => {
    const control = params.focus && document.getElementById(params.focus);
    if (!control) return;
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: 'center' });
  }, [params]);

  const forApplication = tab === 'application' || tab === 'essay';
  return (
    <Page
      fill
      title={nameOf(student)}
      onBack={() => navigate('students')}
      tools={
        <Group gap="xs">
          <RecordState kind="student" id={id} />
          {reminders.map((each) => (
            <ReminderBadge key={each.subject} reminder={each} />
          ))}
        </Group>
      }
      actions={<StudentMenu student={student} />}
    >
      <div className={classes.panes} data-enlarged={params.enlarged}>
        <Tabs
          className={classes.pane}
          keepMounted={false}
          value={tab}
          onChange={(next) => go({ tab: next ?? undefined })}
        >
          <Tabs.List px="xs">
            {TABS.map((each) => (
              <Tabs.Tab key={each} value={each} px="sm">
                {t(`tab.${each}`)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel key={tab} value={tab} className={classes.scrolling}>
            <Boundary>
              {tab === 'details' && <DetailsTab stored={student} />}
              {tab === 'history' && <HistoryTab stored={student} />}
              {forApplication && !application && <NoApplication student={id} />}
              {forApplication && application && (
                <ApplicationPicker applications={applications} current={application} onChoose={choose} />
              )}
              {tab === 'application' && application && <ApplicationTab key={application.id} stored={application} />}
              {tab === 'essay' && application && (
                <EssayTab
                  key={application.id}
                  stored={application}
                  essay={essay}
                  ownLanguage={student.language}
                  onEssay={(next) => go({ essay: next })}
                />
              )}
              {tab === 'notes' && <NotesTab student={id} />}
              {tab === 'exports' && <ExportsTab student={id} />}
            </Boundary>
          </Tabs.Panel>
        </Tabs>
        <div className={classes.pane}>
          <Boundary>
            <DocumentPane
              student={id}
              application={application}
              essay={tab === 'essay' ? essay : undefined}
              enlarged={params.enlarged !== undefined}
              go={go}
            />
          </Boundary>
        </div>
      </div>
    </Page>
  );
}
