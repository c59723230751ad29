import type { CustomerViews } from '../customer/views.ts';
import { CustomerGuide } from './CustomerGuide.tsx';

export default { guide: CustomerGuide } satisfies CustomerViews;
