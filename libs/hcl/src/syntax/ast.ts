/** Indexes into the parsed string; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface HclFile {
  readonly name: string;
  readonly text: string;
  readonly body: Body;
  /** The file that this one was cut from, whose indent and line ends stand in where this one shows none. */
  readonly origin?: HclFile;
}

/** Its range is what lies between the braces. */
export interface Body extends Range {
  readonly items: readonly Item[];
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

export type Item = Attribute | Block;

interface Line extends Range {
  /** Past the item's trailing comments and line end. */
  readonly lineEnd: number;
}

export interface Attribute extends Line {
  readonly kind: 'attribute';
  readonly name: string;
  readonly value: Expression;
}

export interface Block extends Line {
  readonly kind: 'block';
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  readonly oneLine: boolean;
}

export type Literal = string | number | boolean | null;

type Of<Kind extends string, Fields> = Range & Readonly<{ kind: Kind } & Fields>;

export interface ObjectItem extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

interface Loop {
  keyName: string | undefined;
  valueName: string;
  collection: Expression;
}

interface Spelling {
  /** Only where the other fields do not tell all: a long number, or a template with directives or `~`. */
  source?: string;
}

export type TupleExpression = Of<'tuple', { items: readonly Expression[] }>;
export type ObjectExpression = Of<'object', { items: readonly ObjectItem[] }>;

export type Expression =
  | Of<'literal', { value: Literal } & Spelling>
  | Of<'template', { form: 'quoted' | 'heredoc' | 'indented'; parts: readonly TemplatePart[] } & Spelling>
  | Of<'variable', { name: string }>
  | Of<'attr', { object: Expression; name: string }>
  | Of<'index', { object: Expression; key: Expression }>
  | Of<'splat', { object: Expression; dotted?: true }>
  | Of<'call', { name: string; args: readonly Expression[]; expands: boolean }>
  | TupleExpression
  | ObjectExpression
  | Of<
      'for',
      Loop & {
        key: Expression | undefined;
        grouped: boolean;
        value: Expression;
        condition: Expression | undefined;
      }
    >
  | Of<'unary', { operator: string; operand: Expression }>
  | Of<'binary', { operator: string; left: Expression; right: Expression }>
  | Of<'conditional', { condition: Expression; whenTrue: Expression; whenFalse: Expression }>
  | Of<'parens', { inner: Expression }>;

export type TemplatePart =
  | Of<'text', { value: string }>
  | Of<'interpolation', { inner: Expression }>
  | Of<'if', { condition: Expression; whenTrue: readonly TemplatePart[]; whenFalse: readonly TemplatePart[] }>
  | Of<'loop', Loop & { parts: readonly TemplatePart[] }>;

export type Node = Expression | TemplatePart;
