import { type ControlDefinition, isNewOnly, type Remedy, remedyWrites } from '@forkless/engine';

/** A remedy in a few words, for a table. */
export function remedyKind(remedy: Remedy | undefined): string {
  if (!remedy) return 'none';
  const needsParams = Object.values(remedy.params).some((param) => param.default === undefined);
  return `${remedy.cost ? 'costs money' : 'free'}${needsParams ? ', with parameters' : ''}`;
}

/** The list items on what a change replaces, and on the control's remedy. */
export function remedyLines(control: ControlDefinition): string[] {
  const { replaces = {}, instead, remedy, no_remedy } = control;
  const replacing = Object.entries(replaces).flatMap(([type, paths]) =>
    paths.map((path) => ({ type, path })),
  );
  const warning = instead ? [`- **Can replace a live resource:** ${listed(replacing)}. ${instead}`] : [];
  if (!remedy) return [...warning, `- No remedy: ${no_remedy}`];
  const newOnly = listed(remedyWrites(control).filter((write) => isNewOnly(control, write)));
  return [
    ...warning,
    `- Remedy: ${remedy.summary}`,
    ...(newOnly ? [`  - For new resources only: ${newOnly}. A live one gets a warning.`] : []),
    ...Object.entries(remedy.params).map(([name, { default: value, description }]) => {
      const need = value === undefined ? 'required' : `default \`${String(value)}\``;
      return `  - Parameter \`${name}\` (${need}): ${description}`;
    }),
    ...(remedy.cost ? [`  - Cost: ${remedy.cost}`] : []),
  ];
}

function listed(paths: readonly { type: string; path: string }[]): string {
  return paths.map(({ type, path }) => `\`${type}.${path}\``).join(', ');
}
