import type { ProviderSchemas } from '../model/provider-schemas';
import { conditionProblems, type FieldProblem, pathProblem, typeProblem } from './condition-problems';
import type { ControlCheck, ControlDefinition } from './control-definition';

const under = (path: readonly PropertyKey[], problems: readonly FieldProblem[]): FieldProblem[] =>
  problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] }));

const at = (path: readonly PropertyKey[], message: string | undefined): FieldProblem[] =>
  message ? [{ path, message }] : [];

function checkProblems({ resource: types, unless, require }: ControlCheck, schemas: ProviderSchemas) {
  return [
    ...types.flatMap((type, index) => at(['resource', index], typeProblem(type, schemas))),
    ...(unless ? under(['unless'], conditionProblems(unless, types, schemas)) : []),
    ...(require === 'absent' ? [] : under(['require'], conditionProblems(require, types, schemas))),
  ];
}

/** What a control's schema cannot see: its paths and its patterns. */
export function controlProblems(control: ControlDefinition, schemas: ProviderSchemas): FieldProblem[] {
  const inChecks = control.checks.flatMap((check, index) =>
    under(['checks', index], checkProblems(check, schemas)),
  );
  const inReplaces = Object.entries(control.replaces ?? {}).flatMap(([type, paths]) =>
    paths.flatMap((path, index) =>
      at(['replaces', type, index], typeProblem(type, schemas) ?? pathProblem(path, [type], schemas)),
    ),
  );
  return [...inChecks, ...inReplaces];
}
