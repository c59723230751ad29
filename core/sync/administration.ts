// The operations of whoever owns the database. They need no desk, and the owner's password is never stored.
import { z } from 'zod';
import { standalone } from '../operation.ts';
import { joinCodeOf, joinFileOf } from '../server/join-file.ts';
import { DESK_AREAS } from '../store/kind.ts';

const server = () => import('../server/administration.ts');

const address = z.object({ postgres: z.string().max(2000), ca: z.string().max(500_000).optional() });
const named = address.extend({ name: z.string().trim().normalize().min(1).max(60) });
const withAreas = named.extend({ areas: z.array(z.enum(DESK_AREAS)).transform((areas) => [...new Set(areas)]) });

export const administration = {
  setUpServer: standalone({
    input: address.extend({ redis: z.string().max(2000).optional() }),
    background: true,
    run: async (input, { host }) => (await server()).setUpServer(input, host.areas),
  }),

  members: standalone({ input: address, run: async (input) => (await server()).listMembers(input) }),

  /** Gives the text of the join file and the same as a code to paste. Both hold the desk's password. */
  addDesk: standalone({
    input: withAreas,
    async run({ name, areas, ...at }, { host }) {
      const invitation = await (await server()).addMember(at, { name, areas, site: false }, host.areas);
      return { ...invitation, areas, file: joinFileOf(invitation), code: joinCodeOf(invitation) };
    },
  }),

  addSite: standalone({
    input: named,
    run: async ({ name, ...at }, { host }) =>
      (await server()).addMember(at, { name, areas: [], site: true }, host.areas),
  }),

  setAreas: standalone({
    input: withAreas,
    run: async ({ name, areas, ...at }, { host }) => (await server()).setDeskAreas(at, name, areas, host.areas),
  }),

  /** Revokes a desk or a website. */
  revoke: standalone({
    input: named,
    run: async ({ name, ...at }, { host }) => (await server()).revokeMember(at, name, host.areas),
  }),
};
