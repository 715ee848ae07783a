import { FORKLESS_VERSION } from '@forkless/settings';

export const sarifLocation = (path: string, startLine?: number): object => ({
  physicalLocation: {
    artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') },
    ...(startLine && { region: { startLine } }),
  },
});

/** In a message, brackets would make a link and braces a placeholder. */
export const sarifMessage = (text: string): { text: string } => ({
  text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
});

interface Run {
  readonly name: string;
  readonly rules: readonly object[];
  readonly isWhole: boolean;
  readonly notifications: readonly object[];
  readonly results: readonly object[];
}

export const sarifLog = ({ name, rules, isWhole, notifications, results }: Run): object => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name, version: FORKLESS_VERSION, rules } },
      invocations: [{ executionSuccessful: isWhole, toolExecutionNotifications: notifications }],
      results,
    },
  ],
});
