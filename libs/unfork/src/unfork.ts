import { isDeepStrictEqual } from 'node:util';
import { parseRuleFile, providerSchemas, RuleFileError } from '@forkless/catalog';
import { PackageError, type PackageFiles, type ParsedFiles, type RuleDefinition } from '@forkless/engine';
import { type Derivation, deriveEdits, type Difference, ruleOf } from '@forkless/engine/unfork';
import { Refusal, spelled } from '@forkless/model';
import { type BuiltInMatch, builtInMatches } from './built-in-edits';
import { type Release, releaseName } from './release';
import { ruleText } from './rule-text';

export interface UnforkRequest {
  /** The rule's. */
  readonly id: string;
  readonly upstream: PackageFiles;
  /** What `upstream` is, where that is known. */
  readonly release?: Release | undefined;
  readonly fork: PackageFiles;
  readonly allFiles?: boolean | undefined;
  readonly leaveOut?: readonly string[] | undefined;
}

export interface Unforked extends Pick<Derivation, 'groups' | 'unexpressed' | 'leftOut' | 'warnings'> {
  /** Absent if the fork means what the upstream means, or if a difference is unexpressed. */
  readonly rule?: { readonly definition: RuleDefinition; readonly text: string };
  readonly builtIn: readonly BuiltInMatch[];
}

/** Throws a Refusal if a file that must parse does not. */
export function derive(request: Omit<UnforkRequest, 'id' | 'release'>, parsed?: ParsedFiles): Derivation {
  try {
    return deriveEdits({ ...request, schemas: providerSchemas(), parsed });
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    throw new Refusal('invalid_hcl', `${error.fault.message}. Correct the file.`, { cause: error });
  }
}

/** The rule that makes the fork of the upstream, proven by applying it. */
export function unfork({ id, release, ...request }: UnforkRequest): Unforked {
  const parsed: ParsedFiles = new WeakMap();
  const { wanted, ...derived } = derive(request, parsed);
  const edits = derived.groups.flatMap((group) => group.edits);
  if (edits.length === 0 || derived.unexpressed.length > 0) return { ...derived, builtIn: [] };
  const { id: _, title: __, ...rest } = ruleOf(id, edits);
  const title = `Our changes to ${release ? spelled(release.module) : 'the module'}`.slice(0, 200);
  const definition = { id, title, ...(release && { based_on: releaseName(release) }), ...rest };
  const text = ruleText(definition, derived.groups);
  const unexpressed = misreadings(text, definition);
  if (unexpressed.length > 0) return { ...derived, unexpressed, builtIn: [] };
  return {
    ...derived,
    rule: { definition, text },
    builtIn: builtInMatches(definition, request.upstream, wanted, parsed),
  };
}

/** The proof is of the definition, so the file must give that back. */
function misreadings(text: string, definition: RuleDefinition): Difference[] {
  try {
    return isDeepStrictEqual(parseRuleFile(text), definition)
      ? []
      : [{ where: 'the rule', why: 'YAML cannot hold its text exactly' }];
  } catch (error) {
    if (!(error instanceof RuleFileError)) throw error;
    return [{ where: 'the rule', why: error.message.replace(/\.$/, '') }];
  }
}
