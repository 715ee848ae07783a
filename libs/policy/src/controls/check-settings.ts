import type { ControlSettingsConfig, PolicyProblem } from '@forkless/model';
import type { ControlCatalog } from '../model';
import { unknownName } from '../nearest';
import { controlParamProblem } from './check-params';
import { liveMembers, selects } from './steps';

export const unknownIn = (
  field: string,
  kind: string,
  ids: readonly string[],
  known: ReadonlyMap<string, unknown>,
): PolicyProblem[] =>
  ids.flatMap((id, index) =>
    known.has(id)
      ? []
      : {
          kind: 'unknown',
          field: `${field}.${index}`,
          message: unknownName(kind, id, known.keys()),
          ids: [id],
        },
  );

/** The problems of a Baseline's or a ruleset's `control_overrides`. */
export function checkOverrides(catalog: ControlCatalog, settings: ControlSettingsConfig): PolicyProblem[] {
  return (settings.control_overrides ?? []).flatMap((override, index) => {
    const field = `control_overrides.${index}`;
    const { controls = [], frameworks = [], params = {} } = override;
    const unknown = [
      ...unknownIn(`${field}.controls`, 'control', controls, catalog.controls),
      ...unknownIn(`${field}.frameworks`, 'framework', frameworks, catalog.frameworks),
    ];
    if (unknown.length > 0) return unknown;
    const selected = [...catalog.controls.values()].filter((control) =>
      selects(override, control, liveMembers(catalog)),
    );
    return Object.entries(params).flatMap(([name, value]): PolicyProblem[] => {
      const message = controlParamProblem(selected, name, value);
      return message
        ? [{ kind: 'invalid_parameter', field: `${field}.params.${name}`, message, ids: controls }]
        : [];
    });
  });
}
