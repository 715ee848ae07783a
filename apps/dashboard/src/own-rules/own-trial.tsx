import type { OwnControl, OwnRule } from '@forkless/contracts';
import { useState } from 'react';
import { basedOn } from '../forks/based-on';
import { ModuleTrial } from '../preview/module-trial';
import { ParamFields } from '../rules/param-fields';
import { useOrg } from '../session/org';

type Definition = (OwnRule | OwnControl)['definition'];
type Values = Record<string, unknown> | undefined;

/** A control is tried with its remedy, so that the preview shows all that it can do. */
const requestFor = (definition: Definition, yaml: string | undefined, params: Values) =>
  'checks' in definition
    ? {
        controls: [definition.id],
        fix: true,
        params: params && { [definition.id]: params },
        control_yaml: yaml,
      }
    : { rules: [{ rule: definition.id, params }], rule_yaml: yaml };

interface OwnTrialProps {
  definition: Definition | null | undefined;
  /** Absent: the saved one is tried. */
  yaml: string | undefined;
  ready: boolean;
}

export function OwnTrial({ definition, yaml, ready }: OwnTrialProps) {
  const [values, setValues] = useState<Values>();
  const params = definition && ('checks' in definition ? definition.remedy : definition)?.params;
  return (
    <ModuleTrial
      org={useOrg().slug}
      request={definition && ready ? requestFor(definition, yaml, values) : null}
      suggested={definition && 'edits' in definition ? basedOn(definition) : undefined}
    >
      <ParamFields params={params ?? {}} values={values} onChange={setValues} />
    </ModuleTrial>
  );
}
