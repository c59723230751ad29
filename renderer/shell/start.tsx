import '@mantine/notifications/styles.css';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { Refusal } from '#core/refusal.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { refreshLanguages, speak } from '../controls/language.ts';
import { preload } from '../controls/Loaded.tsx';
import { mount } from '../controls/mount.tsx';
import { showFailure } from '../controls/notify.tsx';
import { onNotice, queries, queryFor } from '../controls/operations.ts';
import { App } from './App.tsx';
import { SCREENS } from './areas.ts';
import { languageOfComputer } from './staff-language.ts';

addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  showFailure(event.reason);
});
onNotice('change', ({ topics }) => topics.includes('languages') && void refreshLanguages());

// All that the first screen needs is asked for at once.
const likely = SCREENS.find(({ id }) => location.hash.startsWith(`#${id}?`)) ?? SCREENS[0];
const [session, usual] = await Promise.all([
  queries.fetchQuery(queryFor('desk.session')),
  refreshLanguages().then(languageOfComputer),
  likely && preload(likely.load),
]);
await speak(session.language ?? usual);

mount(
  <QueryClientProvider client={queries}>
    {/* Not on the right, where it would cover the main button of a step, a drawer or a dialog. */}
    <Notifications position="bottom-left" limit={3} mb={28} ml={44} containerWidth={400} />
    <Boundary>
      <App />
    </Boundary>
  </QueryClientProvider>,
);
