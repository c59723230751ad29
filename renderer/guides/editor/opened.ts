import type { Output } from '../../controls/operations.ts';

/** One language of a guide, with its source and all else that the editor shows of it. */
export type Opened = Output<'guides.open'>;
