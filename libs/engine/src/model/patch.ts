import type { ControlDefinition } from '../controls/control-definition';
import type { ControlSettings } from '../controls/control-settings';
import type { RuleDefinition } from '../rules/rule-definition';
import type { ControlResult, RuleResult, Warning } from './outcomes';
import type { PackageFiles, ParsedFiles } from './package-files';
import type { ProviderSchemas } from './provider-schemas';

export interface RuleUse {
  readonly definition: RuleDefinition;
  readonly params?: Readonly<Record<string, unknown>>;
  /** The package gets the rule only because its caller does. */
  readonly inherited?: boolean;
}

export interface PatchRequest {
  readonly files: PackageFiles;
  readonly rules: readonly RuleUse[];
  readonly schemas: ProviderSchemas;
  readonly controls?: readonly ControlDefinition[];
  /** By control id. */
  readonly controlSettings?: ReadonlyMap<string, ControlSettings>;
  /** A failed control's message links to `<controlsUrl>/<id>`. */
  readonly controlsUrl?: string;
  /** In its place, by control id. Undefined stands for a control that has no page. */
  readonly otherUrls?: ReadonlyMap<string, string | undefined>;
  /** Directories that another package calls: they count as called, wherever they lie. */
  readonly calledDirs?: readonly string[];
  /** Only `calledDirs`, and what those call, are read and patched. */
  readonly onlyCalled?: boolean;
  /** Whether to look for `upwardPaths`. They lead somewhere only if the package is one folder of something larger. */
  readonly mayHaveSurroundings?: boolean;
  /** For a nested package, the calls that lead to it, outermost first: messages name the outermost inputs. */
  readonly callers?: readonly PackageCall[];
  /** The sum of `written` over the build's other packages, which share one limit. */
  readonly writtenElsewhere?: number;
  readonly parsed?: ParsedFiles;
}

export interface PackageCall {
  /** The calling package. */
  readonly files: PackageFiles;
  readonly call: RemoteCall;
  /** The directory that it calls in the next package. */
  readonly subdir: string;
}

/** A `module` block in a patched directory whose source is no local path. */
export interface RemoteCall {
  readonly file: string;
  readonly name: string;
  readonly source: string;
  readonly version: string | null;
}

/** A `module` block whose source is a local path at which the package holds no code. */
export interface MissingCall {
  readonly call: RemoteCall;
  /** From the package's root, so it may start with `..`. */
  readonly dir: string;
}

/** A path that starts at `path.module` and goes up. */
export interface UpwardPath {
  readonly file: string;
  /** What it may name, from the package's root. A `*` at the end stands for a computed rest. */
  readonly paths: readonly string[];
  /** It is written as `"${path.module}/../x"`. Of any other, `paths` only tells how far up it may go. */
  readonly isPlain: boolean;
}

export interface PatchResult {
  /** Every file of the package. One that nothing changed is the same object as in the request. */
  readonly files: PackageFiles;
  /** False when a rule or control could not be applied: the files must not be served. */
  readonly ok: boolean;
  /** One for each rule of the request, in its order. */
  readonly rules: readonly RuleResult[];
  readonly controls: readonly ControlResult[];
  /** Every module directory that the rules were run on, changed or not; `.` is the root. */
  readonly patchedDirs: readonly string[];
  readonly skipped: readonly { readonly dir: string; readonly reason: string }[];
  readonly warnings: readonly Warning[];
  /** Which patched directory calls which. */
  readonly localCalls: readonly { readonly from: string; readonly to: string }[];
  readonly remoteCalls: readonly RemoteCall[];
  readonly missingCalls: readonly MissingCall[];
  readonly upwardPaths: readonly UpwardPath[];
  readonly usesPathModule: boolean;
  /** How many characters the rules wrote, those that they replaced again included. */
  readonly written: number;
}
