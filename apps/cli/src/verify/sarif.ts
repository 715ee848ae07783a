import { summaryText } from './control-summary';
import { findingTitles } from './findings';
import { sarifLocation as location, sarifLog, sarifMessage } from './sarif-log';
import type { CallVerdict, Verdict } from './verdict';

const DEPRECATED = 'deprecated_version';

// Code scanning shows a result only in a committed file, so it stands at the call and not in .terraform.
function resultsOf({ call, dir, declared_at: place, findings, warnings }: CallVerdict): object[] {
  const deprecations = warnings.map((message) => ({ code: DEPRECATED, message, path: undefined }));
  return [...findings, ...deprecations].map(({ code, message, path }) => ({
    ruleId: code,
    level: code === DEPRECATED ? 'warning' : 'error',
    message: sarifMessage(`${call}: ${message}`),
    locations: [place ? location(place.file, place.line) : location(dir)],
    ...(path && { relatedLocations: [location(`${dir}/${path}`)] }),
    partialFingerprints: { 'forklessFinding/v1': `${call}:${code}:${path ?? ''}` },
  }));
}

export function toSarif({ modules, not_checked: notChecked }: Verdict): object {
  const titles = { ...findingTitles, [DEPRECATED]: 'An installed version is deprecated' };
  const rules = Object.entries(titles).map(([id, text]) => ({ id, shortDescription: { text } }));
  const notifications = notChecked.map((what) => ({
    level: 'note',
    message: { text: `Not checked: ${what}.` },
  }));
  const warnings = modules.flatMap(({ call, controls }) =>
    controls?.warning.length
      ? { level: 'warning', message: { text: `${call}: ${summaryText(controls)}` } }
      : [],
  );
  return sarifLog({
    name: 'forkless verify',
    rules,
    isWhole: true,
    notifications: [...notifications, ...warnings],
    results: modules.flatMap(resultsOf),
  });
}
