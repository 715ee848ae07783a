import type { ReactNode } from 'react';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { ModulePicker } from './module-picker';
import { LivePreview } from './preview-view';
import type { PreviewRequest } from './use-preview';

interface ModuleTrialProps {
  org: string;
  /** Null while there is nothing to try. */
  request: Omit<PreviewRequest, 'module' | 'version'> | null;
  revision?: string;
  children?: ReactNode;
}

/** Tries a draft, a ruleset or a rule on a real module. */
export function ModuleTrial({ org, request, revision, children }: ModuleTrialProps) {
  const [choice, setChoice] = useUrlState('module', 'version');
  const { module, version } = choice;
  return (
    <>
      <ModulePicker org={org} {...choice} onChange={setChoice} />
      {children}
      {!module && <Empty title="Choose a module">The diff is what a download of it would receive.</Empty>}
      {module && request && (
        <LivePreview
          org={org}
          revision={revision}
          request={{ ...request, module, version: version || undefined }}
        />
      )}
    </>
  );
}
