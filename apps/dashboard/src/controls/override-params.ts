import type { CatalogControl } from '@forkless/contracts';
import type { ControlOverride } from '@forkless/model';

type Params = CatalogControl['params'];

const isSelected = (
  { controls, severities, frameworks }: ControlOverride,
  control: CatalogControl,
): boolean =>
  (controls?.includes(control.id) ?? true) &&
  (severities?.includes(control.severity) ?? true) &&
  (frameworks?.some((label) => Object.hasOwn(control.clauses_by_framework, label)) ?? true);

/** The parameters that an override has set, and those that the controls it selects could take. */
export function overrideParams(override: ControlOverride, controls: readonly CatalogControl[]): Params {
  const selected = controls.filter((control) => isSelected(override, control));
  const isSet = (name: string) => Object.hasOwn(override.params ?? {}, name);
  // `elsewhere` weakens a control, so it is offered only for controls that are named.
  const isOffered = (name: string) => name !== 'elsewhere' || override.controls !== undefined;
  const declared = (list: readonly CatalogControl[]) => list.flatMap(({ params }) => Object.entries(params));
  const entries = [
    ...declared(controls).filter(([name]) => isSet(name)),
    ...declared(selected).filter(([name]) => isSet(name) || isOffered(name)),
  ];
  // None is required here: without it a control is only checked.
  return Object.fromEntries(
    entries
      .toSorted(([a], [b]) => a.localeCompare(b))
      .map(([name, param]) => [name, { default: null, ...param }]),
  );
}
