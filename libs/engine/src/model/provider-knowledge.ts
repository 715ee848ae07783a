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

type Attributes = Readonly<Record<string, unknown>>;

/** An attribute in which a live resource shows what a companion set. */
export interface Mirror {
  readonly attribute: string;
  readonly companion: string;
  readonly via: string;
  /** For a list that companions share: what is left of one item without this companion's part. */
  readonly without?: (item: Attributes, companion: Attributes) => Attributes | undefined;
}

/** What it takes to read a provider's resources in a plan or a state. */
export interface PlanKnowledge {
  /** The attribute that numbers a resource's newest version. */
  readonly latestVersion: string;
  /** How a built document merges: a statement replaces an earlier one with the same id. */
  readonly documents: {
    readonly texts: readonly string[];
    readonly id: { readonly field: string; readonly path: string };
    /** Those of `PolicyFormat.merges` that come after the document's own statements. */
    readonly overrides: readonly string[];
  };
  mirrorsOf(type: string): readonly Mirror[];
  /** The argument for which the cloud fills in a key of its own, and the type that makes a customer's. */
  filledKeyOf(type: string): { readonly attribute: string; readonly maker: string } | undefined;
  /** The attributes within which a name of this type is unique. */
  scopesOf(type: string): readonly string[];
  /** The name in a longer text that stands for a resource of this type, such as its ARN. */
  nameIn(type: string, text: string): string | undefined;
  /** Whether a new resource's attribute is made up for it, and names no resource of another type. */
  isFresh(type: string, attribute: string): boolean;
  /** Whether it is a word, such as a region, that is never empty and holds no wildcard. */
  isWord(type: string, attribute: string): boolean;
  /** A glob that the attribute always fits, in which `*` holds no `:` or `/`, and `**` may. */
  shapeOf(type: string, attribute: string, planned: Attributes): string | undefined;
}

/** What controls must know of a provider, and its schema does not say. */
export interface ProviderKnowledge {
  readonly policies: PolicyFormat;
  readonly plans: PlanKnowledge;
  /** The same question, in the plainer forms of a condition. */
  meaningOf(test: PolicyTest): Condition;
  /** Whether a resource's attribute is a name that the cloud gives it, and so holds no wildcard. */
  isGeneratedId(attribute: string): boolean;
  /** Whether the attribute names the resource or data source itself, and so is never empty. */
  isIdentity(type: string, attribute: string): boolean;
}
