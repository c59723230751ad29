import type { ComponentType } from 'react';
import type { CustomerReply, CustomerView } from '#core/customer-view.ts';
import type { CustomerBridge } from '../../preload/bridge.ts';

declare const counter: CustomerBridge;

export const bridge = counter;

export const reply = (answer: CustomerReply) => bridge.reply(answer);

/** How a folder draws its views for the customer: the default export of its `customer-views.ts`. */
export type CustomerViews = { [View in CustomerView as View['type']]?: ComponentType<{ view: View }> };
