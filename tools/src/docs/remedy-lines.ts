import type { ControlDefinition, Remedy } from '@forkless/engine';

/** A remedy in a few words, for a table. */
export function remedyKind(remedy: Remedy | undefined): string {
  if (!remedy) return 'none';
  const needsParams = Object.values(remedy.params).some((param) => param.default === undefined);
  return `${remedy.cost ? 'costs money' : 'free'}${needsParams ? ', with parameters' : ''}`;
}

/** The list items on what a change replaces, and on the control's remedy. */
export function remedyLines({ replaces, instead, remedy, no_remedy }: ControlDefinition): string[] {
  const warning = replaces ? [`- **Can replace a live resource:** ${paths(replaces)}. ${instead}`] : [];
  if (!remedy) return [...warning, `- No remedy: ${no_remedy}`];
  const newOnly = [replaces, remedy.new_only].flatMap((byType) => (byType ? [paths(byType)] : []));
  return [
    ...warning,
    `- Remedy: ${remedy.summary}`,
    ...newOnly.map((list) => `  - For new resources only: ${list}. A live one gets a warning.`),
    ...Object.entries(remedy.params).map(([name, { default: value, description }]) => {
      const need = value === undefined ? 'required' : `default \`${String(value)}\``;
      return `  - Parameter \`${name}\` (${need}): ${description}`;
    }),
    ...(remedy.cost ? [`  - Cost: ${remedy.cost}`] : []),
  ];
}

function paths(byType: Readonly<Record<string, readonly string[]>>): string {
  return Object.entries(byType)
    .flatMap(([type, names]) => names.map((name) => `\`${type}.${name}\``))
    .join(', ');
}
