import type { VerdictFilters, WorkspaceFilters } from '@forkless/contracts';
import { useOrg } from '../session/org';

type PostureView = Pick<WorkspaceFilters, 'framework' | 'only'> & { tab?: 'workspaces' };

/** The addresses of the Posture pages, with their filters. */
export function usePostureLinks() {
  const { href } = useOrg();
  function to(path: string, filters: Record<string, string | undefined>): string {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(filters)) if (value) search.set(name, value);
    return href(`/posture${path}${search.size > 0 ? `?${search.toString()}` : ''}`);
  }
  return {
    posture: (view: PostureView = {}) => to('', view),
    resources: (filters: VerdictFilters) => to('/resources', filters),
    workspace: (id: string, framework?: string) => to(`/workspaces/${id}`, { framework }),
  };
}
