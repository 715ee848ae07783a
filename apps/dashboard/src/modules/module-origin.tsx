import { type ModuleView, type ParamsOf, putModuleOrigin } from '@forkless/contracts';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ConfirmButton } from '../ui/dialogs';
import { Notice } from '../ui/notice';

const CHANGES = {
  upstream: {
    label: 'Give back to the upstream',
    done: 'The upstream now serves this address',
    effect:
      "From the next download on, calls get the upstream's versions, or fail if it has none. The published versions are kept, and you can serve them again.",
  },
  published: {
    label: 'Serve the published versions',
    done: 'The published versions are served',
    effect:
      "From the next download on, all of the upstream's versions are hidden. A call that pins one fails, and a range gets a published version, also inside other modules.",
  },
};

interface OriginProps {
  published: NonNullable<ModuleView['published']>;
  params: ParamsOf<typeof putModuleOrigin>;
}

/** Whose versions a published address serves, and an admin's way to change that. */
export function ModuleOrigin({ published: { served, shadows }, params }: OriginProps) {
  const origin = served ? 'upstream' : 'published';
  const { label, done, effect } = CHANGES[origin];
  const change = useOrg().can('org:admin') && (
    <ConfirmButton
      size="xs"
      label={label}
      title={`${label}?`}
      done={done}
      action={() => api(putModuleOrigin, { params, body: { origin } })}
    >
      {effect}
    </ConfirmButton>
  );
  return (
    <Notice tone={served && !shadows ? 'info' : 'warn'} action={change}>
      {served
        ? `Your organization publishes this module.${shadows ? ' An admin chose that it hides whatever the upstream has at this address.' : ''}`
        : 'Your organization has published to this address, but an admin gave it back to the upstream.'}
    </Notice>
  );
}
