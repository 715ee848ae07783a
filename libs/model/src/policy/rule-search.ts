import type { RuleDefinition } from '@forkless/engine';

interface Searchable {
  readonly id: string;
  readonly title: string;
  readonly description?: string;
  readonly aliases?: readonly string[];
  readonly resource_types?: readonly string[];
}

/** The resource types and families, such as `aws_*`, that a rule names. `*` and a parameter name none. */
export function ruleResourceTypes({ edits }: RuleDefinition): string[] {
  const named = edits.flatMap(({ match }) => match.resource ?? []);
  return [...new Set(named)].filter((type) => /^\w+\*?$/.test(type));
}

/** Whether each word of the search is in the rule's texts, or is a resource type of one of its families. */
export function matchesRule(search: string, rule: Searchable): boolean {
  const { id, title, description, aliases = [], resource_types: types = [] } = rule;
  const texts = [id, title, description, ...aliases, ...types].join(' ').toLowerCase();
  const families = types.filter((type) => type.endsWith('*')).map((type) => type.slice(0, -1));
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => texts.includes(word) || families.some((family) => word.startsWith(family)));
}
