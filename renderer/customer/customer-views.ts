import type { CustomerViews } from './views.ts';
import { Welcome } from './Welcome.tsx';

export default { welcome: Welcome } satisfies CustomerViews;
