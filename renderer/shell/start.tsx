import '@mantine/notifications/styles.css';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { Refusal } from '#core/refusal.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { refreshLanguages, speak } from '../controls/language.ts';
import { mount } from '../controls/mount.tsx';
import { showFailure } from '../controls/notify.tsx';
import { onNotice, queries, queryFor } from '../controls/operations.ts';
import { App } from './App.tsx';
import { languageOfComputer } from './staff-language.ts';

addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  showFailure(event.reason);
});
onNotice('change', ({ topics }) => topics.includes('languages') && void refreshLanguages());

// Languages are served once the main process is ready to be called.
const languages = await refreshLanguages();
const session = await queries.fetchQuery(queryFor('desk.session'));
await speak(session.language ?? (await languageOfComputer(languages)));

mount(
  <QueryClientProvider client={queries}>
    <Notifications position="bottom-right" limit={3} mb={28} />
    <Boundary>
      <App />
    </Boundary>
  </QueryClientProvider>,
);
