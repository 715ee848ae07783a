import type { ReactNode } from 'react';
import { SourceForms } from '../sources/source-forms';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { type ModuleChoice, ModulePicker } from './module-picker';
import { PreviewChanges, Previewed } from './preview-view';
import { type PreviewRequest, usePreview } from './use-preview';

interface ModuleTrialProps {
  org: string;
  /** Null while there is nothing to try. */
  request: Omit<PreviewRequest, 'module' | 'version'> | null;
  revision?: string;
  /** What is tried until the person chooses. */
  suggested?: ModuleChoice;
  children?: ReactNode;
}

const PROMISES = {
  enforced: 'You get its source line, and the diff that the line downloads.',
  draft: 'The diff is what a download of it would receive once the draft is Enforced.',
  none: 'The diff leaves out the Baseline, which a download receives too.',
};

/** Tries a draft, a ruleset or a rule on a real module. */
export function ModuleTrial({ org, request, revision, suggested, children }: ModuleTrialProps) {
  const [chosen, setChoice] = useUrlState('module', 'version');
  const choice = chosen.module ? chosen : (suggested ?? chosen);
  const module = request ? choice.module : '';
  const query = usePreview({
    org,
    revision,
    request: { ...request, module, version: choice.version || undefined },
  });
  const baseline = request?.baseline ?? 'none';
  return (
    <>
      <ModulePicker org={org} {...choice} previewed={query.data?.version} onChange={setChoice} />
      {children}
      {!choice.module && <Empty title="Choose a module">{PROMISES[baseline]}</Empty>}
      {module && (
        <Previewed query={query}>
          {(preview) => (
            <>
              {baseline === 'enforced' && <SourceForms preview={preview} />}
              <PreviewChanges result={preview.result} />
            </>
          )}
        </Previewed>
      )}
    </>
  );
}
