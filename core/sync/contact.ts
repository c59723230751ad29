// How the desk stands with its server, as far as this process has found out.
import { type Desk, perDesk } from '../desk.ts';
import type { Failure } from '../refusal.ts';
import { isJoined } from '../server/membership.ts';

const TOPIC = 'sync.contact';

/** The states in which trying again is not enough, or which must not be taken for `offline`. */
const STATES = {
  'sync.starting': 'starting',
  'sync.revoked': 'revoked',
  'sync.deskTooOld': 'outdated',
  'sync.offline': 'offline',
  'sync.serverBusy': 'offline',
} as const;

export type ServerState = 'alone' | 'connecting' | 'online' | 'failing' | (typeof STATES)[keyof typeof STATES];

export interface Contact {
  server: ServerState;
  /** When this state was first seen, by this desk's clock. */
  since: number;
  /** Why the last attempt failed. */
  problem: Failure | null;
  /** How far a long exchange has come. */
  progress: { done: number; total: number } | null;
}

const stateOf = perDesk(({ store }): { contact: Contact } => ({
  contact: { server: 'connecting', since: store.clock(), problem: null, progress: null },
}));

export function contactOf(desk: Desk): Contact {
  desk.store.topics.read(TOPIC);
  const { contact } = stateOf(desk);
  return isJoined(desk.store) ? contact : { ...contact, server: 'alone', problem: null };
}

function change(desk: Desk, changes: Partial<Contact>): void {
  Object.assign(stateOf(desk).contact, changes);
  desk.store.topics.announce(TOPIC);
}

/** Notes how an attempt ended: with null if it went well. */
export function noteContact(desk: Desk, problem: Failure | null): void {
  const server = problem ? (STATES[problem.code as keyof typeof STATES] ?? 'failing') : 'online';
  const { contact } = stateOf(desk);
  if (problem?.code === 'common.cancelled' || (contact.server === server && contact.problem?.code === problem?.code))
    return;
  change(desk, { server, problem, since: contact.server === server ? contact.since : desk.store.clock() });
}

export function noteProgress(desk: Desk, progress: Contact['progress']): void {
  if (progress || stateOf(desk).contact.progress) change(desk, { progress });
}
