import type { CustomerReply, CustomerScreen } from '#core/customer-view.ts';
import type { Outcome } from '#core/failure.ts';

export interface Task {
  id: number;
  done: number;
  total: number;
}

export type MenuAction = 'find' | 'settings' | 'help' | 'lock' | 'swap' | 'clear';

/** What the main process tells the staff's window unasked. */
export type Notice =
  | { type: 'change'; topics: string[] }
  | { type: 'tasks'; tasks: Task[] }
  | { type: 'reply'; reply: CustomerReply }
  | { type: 'menu'; action: MenuAction };

export interface StaffBridge {
  call(name: string, input: unknown): Promise<Outcome>;
  listen(listener: (notice: Notice) => void): void;
}

/** The customer's window can call no operation. */
export interface CustomerBridge {
  watch(listener: (screen: CustomerScreen) => void): void;
  reply(reply: CustomerReply): void;
}
