import type { RuleEntry } from '@forkless/model';
import { linesOfUse, valueText } from '../rules/value-text';
import { all, each, type Merge, type Merger, type Versions } from './merger';

const scopeOf = ({ modules, versions }: RuleEntry) =>
  (modules?.toSorted().join(', ') ?? 'every module') + (versions ? ` in versions ${versions}` : '');

const tidy = ({ params = {}, ...entry }: RuleEntry): RuleEntry =>
  Object.keys(params).length > 0 ? { ...entry, params } : entry;

function mergeFields(subject: string, versions: Versions<RuleEntry>, merger: Merger): RuleEntry {
  const modules = merger.value(
    `${subject}, its modules`,
    each(versions, (entry) => entry.modules),
    (globs) => globs ?? ['Every module'],
  );
  const range = merger.value(
    `${subject}, its versions`,
    each(versions, (entry) => entry.versions),
    (constraint) => [constraint ?? 'Every version'],
  );
  const params = merger.groups(
    each(versions, (entry) => Object.entries(entry.params ?? {})),
    ([name]) => name,
    (name, group) =>
      merger.value(`${subject}: ${name}`, group, ([param]) => [param ? valueText(param[1]) : 'Its default']),
  );
  return tidy({
    rule: versions.mine.rule,
    params: Object.fromEntries(params),
    ...(modules && { modules }),
    ...(range && { versions: range }),
  });
}

function mergeAsOne(subject: string, uses: Versions<RuleEntry[]>, merger: Merger): RuleEntry[] {
  const { base, mine, theirs } = each(uses, (list) => (list.length === 1 ? list[0] : undefined));
  if (base && mine && theirs) return [mergeFields(subject, { base, mine, theirs }, merger)];
  return merger.value(subject, uses, (list) => list.flatMap(linesOfUse));
}

/** Only its modules and versions tell one use of a rule from another. If some are gone, that use was removed or moved: who can say? */
function canTellApart(uses: Versions<RuleEntry[]>): boolean {
  const { base, mine, theirs } = each(uses, (list) => list.map(scopeOf));
  const several = new Set([...mine, ...theirs]).size > 1;
  return several && all(uses).every((list) => base.every((scope) => list.map(scopeOf).includes(scope)));
}

export const mergeRules: Merge<RuleEntry[]> = (versions, merger) =>
  merger.groups(
    each(versions, (entries) => entries.map(tidy)),
    ({ rule }) => rule,
    (rule, uses) =>
      canTellApart(uses)
        ? merger.groups(uses, scopeOf, (scope, group) =>
            mergeAsOne(`Rule ${rule} for ${scope}`, group, merger),
          )
        : mergeAsOne(`Rule ${rule}`, uses, merger),
  );
