import { type ControlDefinition, matchesGlob } from '@forkless/engine';
import type { RuleEntry } from '@forkless/model';
import type { ConfiguredRule, ControlCatalog, KnownRule, Library, OrganizationPolicy } from './model';
import { unknownName } from './nearest';

/** An organization's own rule wins over a built-in one that later took its id. */
export function findRule({ ownRules, rules }: Library, id: string): KnownRule | undefined {
  const own = ownRules.get(id);
  if (own) return { definition: own, definedBy: 'organization' };
  const definition = rules.get(id) ?? [...rules.values()].find((rule) => rule.aliases?.includes(id));
  return definition && { definition, definedBy: 'built-in' };
}

/** These win their ids, as own rules do. */
export function withOwnControls<Known extends ControlCatalog>(
  known: Known,
  own: readonly ControlDefinition[] = [],
): Known {
  if (own.length === 0) return known;
  const added = own.map((control) => [control.id, control] as const);
  const ownControls = new Map([...(known.ownControls ?? []), ...added]);
  return { ...known, controls: new Map([...known.controls, ...added]), ownControls };
}

/** As downloads see it: a snapshot's own controls are as it froze them, even if they were deleted since. */
export const enforcedLibrary = ({
  library,
  baseline,
}: Pick<OrganizationPolicy, 'library' | 'baseline'>): Library =>
  withOwnControls(library, baseline?.frozen.controls);

export function configureRule(library: Library, entry: RuleEntry): ConfiguredRule | undefined {
  const rule = findRule(library, entry.rule);
  const params = Object.entries(entry.params ?? {}).sort(([a], [b]) => compareText(a, b));
  const modules = entry.modules ? sortedSet(entry.modules) : null;
  const { versions } = entry;
  return rule && { ...rule, params: Object.fromEntries(params), modules, ...(versions && { versions }) };
}

const ruleIds = ({ ownRules, rules }: Library): string[] => [...ownRules.keys(), ...rules.keys()];

export function unknownRule(library: Library, id: string): string {
  return library.controls.has(id)
    ? `'${id}' is a control, not a rule. Use a framework's host, or add it to the Baseline's controls.`
    : unknownName('rule', id, ruleIds(library));
}

export interface RuleOrControl {
  readonly id: string;
  readonly kind: 'rule' | 'control';
}

/** What `disable` or a waiver names. An own one that was deleted lives on in the snapshot that froze it. */
export function findTarget(
  { library, baseline }: Pick<OrganizationPolicy, 'library' | 'baseline'>,
  id: string,
): RuleOrControl | undefined {
  const frozen = baseline?.frozen.rules.find((rule) => rule.definition.id === id);
  const rule = frozen ?? findRule(library, id);
  if (rule) return { id: rule.definition.id, kind: 'rule' };
  const isControl =
    library.controls.has(id) || baseline?.frozen.controls?.some((control) => control.id === id);
  return isControl ? { id, kind: 'control' } : undefined;
}

export const unknownTarget = (library: Library, id: string): string =>
  unknownName('rule or control', id, [...ruleIds(library), ...library.controls.keys()]);

export const covers = (globs: readonly string[] | null, module: string): boolean =>
  globs === null || globs.some((glob) => matchesGlob(glob, module));

/** By code unit, so that no locale changes a build key. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export const sortedSet = (items: Iterable<string>): string[] => [...new Set(items)].sort();
