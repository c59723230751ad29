import { memo, useDeferredValue, useEffect, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../controls/Boundary.tsx';
import { Loaded, preload } from '../controls/Loaded.tsx';
import { type Params, useRoute } from '../controls/route.ts';
import { useSession } from '../controls/session.ts';
import { type ListedScreen, SCREENS } from './areas.ts';
import { Shortcuts } from './Shortcuts.tsx';
import { SettingsBar, SideBar } from './SideBar.tsx';
import { StatusBar } from './StatusBar.tsx';
import classes from './shell.module.css';

const SETTLING_MS = 1000;

/** Marks the frame in which the first screen is drawn, for whoever times the start. */
function Usable() {
  useEffect(() => void requestAnimationFrame(() => setTimeout(() => performance.mark('usable'))), []);
  return null;
}

/** Fetches the code of each screen while nobody is waiting, so that a first visit is as quick as a second. */
async function loadAhead(screens: ListedScreen[]) {
  for (const { load } of screens) {
    await new Promise((resolve) => requestIdleCallback(resolve));
    await preload(load);
  }
}

const Screen = memo(function Screen({ screen, params }: { screen: ListedScreen; params: Params }) {
  const { t } = useTranslation();
  useEffect(() => void (document.title = `${screen.label()} · ${t('appName')}`), [screen, t]);
  return (
    <Boundary resetOn={params}>
      <Loaded key={screen.id} load={screen.load} props={{ params }} />
      <Usable />
    </Boundary>
  );
});

function Workspace() {
  const { permissions } = useSession();
  const allowed = useMemo(() => SCREENS.filter(({ permission }) => permissions.includes(permission)), [permissions]);
  const screenAt = (address: { screen: string }) => allowed.find(({ id }) => id === address.screen) ?? allowed[0];
  useEffect(() => {
    const timer = setTimeout(() => void loadAhead(allowed), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [allowed]);

  // The last screen stays until the next is ready, so that moving about never flashes a spinner.
  const wanted = useRoute();
  const shown = useDeferredValue(wanted);
  const screen = screenAt(shown);

  return (
    <>
      <SideBar screens={allowed} current={screen} />
      <main className={classes.main} data-screen={screen?.id} aria-busy={shown !== wanted}>
        {screen?.section === 'settings' && <SettingsBar screens={allowed} current={screen} />}
        {screen && <Screen screen={screen} params={shown.params} />}
      </main>
    </>
  );
}

/** The window of someone who is signed in. */
export function Shell() {
  return (
    <div className={classes.shell}>
      <Workspace />
      <StatusBar />
      <Shortcuts />
    </div>
  );
}
