import type { CustomerViews } from '../customer/views.ts';
import { Findings } from './customer/Findings.tsx';
import { Message } from './customer/Message.tsx';
import { Offers } from './customer/Offers.tsx';

export default { message: Message, eligibility: Findings, offers: Offers } satisfies CustomerViews;
