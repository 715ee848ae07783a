import type { Condition, PolicyTest } from '../controls/condition';

/** How a provider writes its policy documents. */
export interface PolicyFormat {
  /** The type of the data source that builds one. */
  readonly source: string;
  /** Its arguments that take in other documents. */
  readonly merges: readonly string[];
  /** Its block for one statement. */
  readonly statement: string;
  /** Where that block keeps what a JSON statement calls by these names. */
  readonly fields: Readonly<Record<string, { readonly path: string; readonly default?: string }>>;
  /** A JSON statement's map of maps, `field`, which is read as the blocks `block` with these three arguments. */
  readonly clauses: {
    readonly field: string;
    readonly block: string;
    readonly columns: readonly [outerKey: string, innerKey: string, values: string];
  };
}

/** What controls must know of a provider, and its schema does not say. */
export interface ProviderKnowledge {
  readonly policies: PolicyFormat;
  /** The same question, in the plainer forms of a condition. */
  meaningOf(test: PolicyTest): Condition;
  /** Whether a resource's attribute is a name that the cloud gives it, and so holds no wildcard. */
  isGeneratedId(attribute: string): boolean;
  /** Whether the attribute names the resource or data source itself, and so is never empty. */
  isIdentity(type: string, attribute: string): boolean;
}
