import { builtInControls, controlSummary } from '@forkless/catalog';
import type { CatalogControl } from '@forkless/contracts';
import { matchesRule } from '@forkless/model';
import type { Result } from '../program/result';
import { colors, plainText } from '../terminal/style';
import { columns, lines } from '../terminal/text';
import { unknownId } from './known-rules';
import { paramsText } from './params-text';
import type { RulesOptions } from './rules';
import { catalogOwner, serverControls } from './server-rules';

/** One control by its id, else those that hold every word. */
export async function controls(words: readonly string[], options: RulesOptions): Promise<Result> {
  const query = words.join(' ').trim().toLowerCase();
  const all =
    options.registry || options.own
      ? await serverControls(...(await catalogOwner(options)))
      : [...builtInControls().values()].map((control) => ({ ...controlSummary(control), own: false }));
  const named = all.find(({ id }) => id === query);
  if (named) return { json: named, text: describe(named) };

  const found = all.filter((control) => matchesRule(query, control));
  if (found.length === 0)
    throw unknownId(
      'control',
      query,
      all.map(({ id }) => id),
    );
  const rows = found.map(({ id, title, own }) => [
    colors().bold(id),
    plainText(own ? `${title} (your own)` : title),
  ]);
  return { json: { items: found }, text: lines(...columns(rows)) };
}

function describe(control: CatalogControl): string {
  const { id, title, severity, description, fix, instead, remedy, no_remedy: why, cost } = control;
  const replacing = Object.entries(control.replaces).flatMap(([type, paths]) =>
    paths.map((path) => `${type}.${path}`),
  );
  const prose = lines(
    description.trim(),
    replacing.length > 0 &&
      `\nChanging ${replacing.join(', ')} replaces a live resource. ${instead ?? ''}`.trimEnd(),
    `\nTo comply: ${fix}`,
    remedy ? `With --fix: ${remedy}` : `It has no remedy. ${why ?? ''}`.trimEnd(),
    cost !== null && `Costs money: ${cost}`,
  );
  return lines(
    `${colors().bold(id)} (${severity}): ${plainText(title)}\n`,
    plainText(prose),
    paramsText(control.params),
  );
}
