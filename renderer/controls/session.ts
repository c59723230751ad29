import type { Permission } from '#core/permissions.ts';
import { useAnswer } from './operations.ts';

export const useSession = () => useAnswer('desk.session');

/** For hiding what a person cannot do. The operations themselves are what refuse. */
export function useMay(): (permission: Permission) => boolean {
  const { permissions } = useSession();
  return (permission) => permissions.includes(permission);
}
