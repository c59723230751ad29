import { useMemo } from 'react';
import type { CustomerView } from '#core/customer-view.ts';
import { useCustomerReply, useCustomerView } from '../controls/customer.ts';

type Message = Omit<CustomerView & { type: 'message' }, 'type'>;

/** Puts a message on the customer's window, and hears their answer to that message only. */
export function useMessage(message: Message | undefined, onAnswer?: (index: number) => void): void {
  const json = message && JSON.stringify({ type: 'message', ...message });
  useCustomerView(useMemo(() => (json ? (JSON.parse(json) as CustomerView) : null), [json]));
  useCustomerReply((reply) => {
    if (reply.type === 'answer' && reply.id === message?.id) onAnswer?.(reply.answer);
  });
}
