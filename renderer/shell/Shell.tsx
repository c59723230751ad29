import { useDeferredValue, useEffect } from 'react';
import { Boundary } from '../controls/Boundary.tsx';
import { Loaded } from '../controls/Loaded.tsx';
import { useRoute } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { SCREENS } from './areas.ts';
import { Shortcuts } from './Shortcuts.tsx';
import { SettingsBar, SideBar } from './SideBar.tsx';
import { StatusBar } from './StatusBar.tsx';
import classes from './shell.module.css';

/** Marks the frame in which the first screen is drawn, for whoever times the start. */
function Usable() {
  useEffect(() => void requestAnimationFrame(() => setTimeout(() => performance.mark('usable'))), []);
  return null;
}

/** The window of someone who is signed in. */
export function Shell() {
  const may = useMay();
  const allowed = SCREENS.filter(({ permission }) => may(permission));
  const screenAt = (address: { screen: string }) => allowed.find(({ id }) => id === address.screen) ?? allowed[0];

  // The last screen stays until the next is ready, so that moving about never flashes a spinner.
  const wanted = useRoute();
  const shown = useDeferredValue(wanted);
  const screen = screenAt(shown);
  useEffect(() => void (document.title = `${screen?.label()} · Changgu`));

  return (
    <div className={classes.shell}>
      <SideBar screens={allowed} current={screenAt(wanted)} />
      <main className={classes.main} data-screen={screen?.id} aria-busy={shown !== wanted}>
        {screen?.section === 'settings' && <SettingsBar screens={allowed} current={screenAt(wanted)} />}
        <Boundary resetOn={shown}>
          {screen && <Loaded key={screen.id} load={screen.load} props={{ params: shown.params }} />}
          <Usable />
        </Boundary>
      </main>
      <StatusBar />
      <Shortcuts />
    </div>
  );
}
