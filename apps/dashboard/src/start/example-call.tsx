import { DiffViewer } from '../code/diff-viewer';
import { Previewed } from '../preview/preview-view';
import { type PreviewRequest, usePreview } from '../preview/use-preview';
import { useOrg } from '../session/org';
import { SourceForms } from '../sources/source-forms';
import { Link } from '../ui/link';
import { Hint } from '../ui/text';

/** It needs no upstream, provider or Baseline, so it works on a new server. */
const EXAMPLE: PreviewRequest = {
  module: 'forkless/hello/null',
  rules: [{ rule: 'provisioner_remove_blocks' }],
  baseline: 'enforced',
};

export function ExampleCall() {
  const { slug, href } = useOrg();
  const query = usePreview({ org: slug, request: EXAMPLE });
  return (
    <>
      <Previewed query={query}>
        {(preview) => (
          <>
            <SourceForms preview={preview} />
            <DiffViewer files={preview.result.files} />
          </>
        )}
      </Previewed>
      <Hint>
        The{' '}
        <Link href={href('/playground')} inherit underline="always">
          Playground
        </Link>{' '}
        gives the line for any other module.
      </Hint>
    </>
  );
}
