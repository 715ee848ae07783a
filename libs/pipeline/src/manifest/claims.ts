import type { Manifest } from '@forkless/model';

export const claims: Manifest['scope'] = {
  proves: [
    {
      token: 'rules_applied',
      statement: 'Each rule listed as enforced changed the served code at the files and lines given.',
      consumer_obligation: 'Check the signature and the file hashes, as `forkless verify` does.',
    },
    {
      token: 'checks_in_code',
      statement:
        'Each control listed as enforced or delegated is a check in the served code, or is met by its fixes. In the mode block, it fails a run that violates it.',
      consumer_obligation: 'Call only directories that are listed in build.patched_dirs.',
    },
    {
      token: 'fixes_in_code',
      statement: "Each of a control's fixes is in the served code, at the file and lines given.",
      consumer_obligation:
        "Before you switch fixes off, read each one's undo: the next apply may delete or replace.",
    },
  ],
  does_not_prove: [
    {
      token: 'deployed_state',
      statement: 'That this code was applied, or that the infrastructure has not changed since.',
      consumer_obligation: 'Keep the records of your runs, and detect drift.',
    },
    {
      token: 'warnings_heeded',
      statement:
        'That a control in the mode warn is met, since it stops no run. Nor that a live resource has a fix marked new_only.',
      consumer_obligation: 'Read the warnings of each plan.',
    },
    {
      token: 'exempt_resources',
      statement:
        "Anything about a resource that meets one of a control's exemptions, or about a companion that its parameter elsewhere declares.",
      consumer_obligation: 'Review those separately.',
    },
    {
      token: 'other_code',
      statement:
        'Anything about resources outside this package, or about the calls in build.unpatched_calls.',
      consumer_obligation: 'Review or scan that code separately.',
    },
    {
      token: 'compliance',
      statement:
        'That anyone complies with a framework. A module can enforce only what its configuration decides.',
      consumer_obligation: "Cover the framework's other requirements by other means.",
    },
    {
      token: 'upstream_safety',
      statement: "That the upstream's code is safe to run.",
      consumer_obligation: 'Review the modules that you allow.',
    },
  ],
};
