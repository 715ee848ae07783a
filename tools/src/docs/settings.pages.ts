import { variables } from '@forkless/settings';

export function pages(): Record<string, string> {
  const defaults: Record<string, unknown> = variables.parse({});
  const rows = Object.entries(variables.shape).map(([name, { description }]) => {
    const fallback = String(defaults[name] ?? '');
    return `| \`${name}\` | ${fallback && `\`${fallback}\``} | ${description} |`;
  });
  return {
    'docs/reference/settings.md': `# Settings

Settings are environment variables. They are checked at start, and each bad one is named. An empty value counts as
unset, and a list is separated by commas. \`npm run docs\` generates this page.

| Setting | Default | Meaning |
| --- | --- | --- |
${rows.join('\n')}
`,
  };
}
