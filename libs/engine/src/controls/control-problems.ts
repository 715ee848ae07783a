import type { ProviderSchemas } from '../model/provider-schemas';
import {
  at,
  conditionProblems,
  type FieldProblem,
  pathProblem,
  typeProblem,
  under,
} from './condition-problems';
import type { ControlCheck, ControlDefinition } from './control-definition';
import { remedyProblems } from './remedy-problems';

function checkProblems({ resource: types, unless, require }: ControlCheck, schemas: ProviderSchemas) {
  return [
    ...types.flatMap((type, index) => at(['resource', index], typeProblem(type, schemas))),
    ...(unless ? under(['unless'], conditionProblems(unless, types, schemas)) : []),
    ...(require === 'absent' ? [] : under(['require'], conditionProblems(require, types, schemas))),
  ];
}

/** What a control's schema cannot see: its paths, its patterns and its remedy's code. */
export function controlProblems(control: ControlDefinition, schemas: ProviderSchemas): FieldProblem[] {
  const inChecks = control.checks.flatMap((check, index) =>
    under(['checks', index], checkProblems(check, schemas)),
  );
  const inReplaces = Object.entries(control.replaces ?? {}).flatMap(([type, paths]) =>
    paths.flatMap((path, index) =>
      at(['replaces', type, index], typeProblem(type, schemas) ?? pathProblem(path, [type], schemas)),
    ),
  );
  const inRemedy = control.remedy ? remedyProblems(control, control.remedy, schemas) : [];
  return [...inChecks, ...inReplaces, ...under(['remedy'], inRemedy)];
}
