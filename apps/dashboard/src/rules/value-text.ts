/** A parameter's value as a person would write it. Quotes mark only text that could be misread without them. */
export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.length > 0 ? value.map(valueText).join(', ') : 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return /^$|,|^\s|\s$/.test(value) ? `“${value}”` : value;
  if (value == null) return 'not set';
  return typeof value === 'object' ? paramLines(value).join('; ') : String(value);
}

export const paramLines = (params: object = {}): string[] =>
  Object.entries(params).map(([name, value]) => `${name}: ${valueText(value)}`);

interface RuleUse {
  params?: Record<string, unknown>;
  modules?: string[] | null;
  versions?: string;
}

/** A Baseline or a ruleset can hold a rule several times, each for other modules or versions. */
export const linesOfUse = ({ params, modules, versions }: RuleUse): string[] => [
  modules ? `Only for ${modules.join(', ')}` : 'For every module',
  ...(versions ? [`Only in versions ${versions}`] : []),
  ...paramLines(params),
];
