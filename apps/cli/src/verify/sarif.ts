import { FORKLESS_VERSION } from '@forkless/settings';
import { summaryText } from './control-summary';
import { findingTitles } from './findings';
import type { CallVerdict, Verdict } from './verdict';

const location = (path: string, startLine?: number): object => ({
  physicalLocation: {
    artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') },
    ...(startLine && { region: { startLine } }),
  },
});

// Code scanning shows a result only in a committed file, so it stands at the call and not in .terraform.
function resultsOf({ call, dir, declared_at: place, findings }: CallVerdict): object[] {
  return findings.map(({ code, message, path }) => ({
    ruleId: code,
    level: 'error',
    message: { text: `${call}: ${message}`.replace(/[[\]]/g, '\\$&') },
    locations: [place ? location(place.file, place.line) : location(dir)],
    ...(path && { relatedLocations: [location(`${dir}/${path}`)] }),
    partialFingerprints: { 'forklessFinding/v1': `${call}:${code}:${path ?? ''}` },
  }));
}

export function toSarif({ modules, not_checked: notChecked }: Verdict): object {
  const rules = Object.entries(findingTitles).map(([id, text]) => ({ id, shortDescription: { text } }));
  const notifications = notChecked.map((what) => ({
    level: 'note',
    message: { text: `Not checked: ${what}.` },
  }));
  const warnings = modules.flatMap(({ call, controls }) =>
    controls?.warning.length
      ? { level: 'warning', message: { text: `${call}: ${summaryText(controls)}` } }
      : [],
  );
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'forkless verify', version: FORKLESS_VERSION, rules } },
        invocations: [
          { executionSuccessful: true, toolExecutionNotifications: [...notifications, ...warnings] },
        ],
        results: modules.flatMap(resultsOf),
      },
    ],
  };
}
