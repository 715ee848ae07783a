import { inWords } from '@forkless/model';
import { type Document, isMap, isNode, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { CliError, messageOf } from '../errors';
import { readText } from './text-file';

const MAX_PROBLEMS = 50;
const QUOTE_RANGE = 'Put quotes around a version constraint, as in ">= 7.0"';

export interface FileProblem {
  readonly file: string;
  /** Null if it concerns the whole file. */
  readonly line: number | null;
  /** All of it, beginning with the file's name. */
  readonly message: string;
}

export class FileProblems extends CliError {
  constructor(
    readonly problems: readonly FileProblem[],
    ...more: string[]
  ) {
    super([...problems.map(({ message }) => message), ...more].join('\n'), { problems });
  }
}

interface ConfigFormat<Config> {
  readonly noun: 'Baseline' | 'ruleset';
  readonly schema: z.ZodType<Config>;
  /** What to do about a file that holds none. */
  readonly whenEmpty: string;
}

export interface ConfigFile<Config> {
  readonly text: string;
  readonly document: Document;
  readonly config: Config;
  /** `file:line: field`, for a field such as `rules.2.params`. */
  locate(field: string): string;
  problemAt(field: string, message: string): FileProblem;
}

/** A Baseline or a ruleset in YAML. Throws `FileProblems`. */
export function readConfigFile<Config>(
  file: string,
  { noun, schema, whenEmpty }: ConfigFormat<Config>,
): ConfigFile<Config> {
  const text = readText(file).replace(/\r(?!\n)/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error', merge: true });
  const lines = text.split('\n');
  const lineAt = (offset = 0): number => Math.max(lineCounter.linePos(offset).line, 1);
  const place = (line: number): string =>
    `${file}:${line}${lines[line - 1]?.includes('\u00A0') ? ' (which holds a no-break space)' : ''}`;
  const problemOn = (line: number, message: string) => ({
    file,
    line,
    message: `${place(line)}: ${message}`,
  });
  const lineOf = (field: string): number => {
    const path = field.split('.');
    const nodes = path.map((_, depth) => document.getIn(path.slice(0, depth + 1), true));
    return lineAt(nodes.findLast(isNode)?.range?.[0]);
  };
  const locate = (field: string): string => `${place(lineOf(field))}: ${field}`;
  const problemAt = (field: string, message: string) =>
    problemOn(lineOf(field), field ? `${field}: ${message}` : message);

  // To YAML, `!= 7.0` is the text 7.0 with a tag, which it drops with only a warning.
  const syntaxError =
    document.errors[0] ?? document.warnings.find(({ pos }) => text.startsWith('!=', pos[0]));
  if (syntaxError) {
    const line = lineAt(syntaxError.pos[0]);
    const reason = syntaxError.code === 'MULTIPLE_DOCS' ? `A file holds one ${noun}` : syntaxError.message;
    const cure = /versions:\s*[>!]/.test(lines[line - 1] ?? '') ? ` ${QUOTE_RANGE}.` : '';
    throw new FileProblems([problemOn(line, `This is not valid YAML: ${reason}.${cure}`)]);
  }
  if (!isMap(document.contents))
    throw new FileProblems([{ file, line: null, message: `${file} holds no ${noun}. ${whenEmpty}` }]);

  let fields: unknown;
  try {
    fields = document.toJS();
  } catch (error) {
    const message = `${messageOf(error)}. Put quotes around a glob that begins with "*".`;
    throw new FileProblems([problemOn(lineAt(firstLooseAlias(document)), message)]);
  }
  const parsed = schema.safeParse(fields, { error: shapeAdvice });
  if (parsed.success) return { text, document, config: parsed.data, locate, problemAt };
  const problems = parsed.error.issues
    .slice(0, MAX_PROBLEMS)
    .flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => problemAt([...issue.path, key].join('.'), `A ${noun} has no such field.`))
        : problemAt(issue.path.join('.'), `${issue.message}.`),
    );
  throw new FileProblems(problems.slice(0, MAX_PROBLEMS));
}

function shapeAdvice(issue: z.core.$ZodRawIssue): string {
  if (issue.code !== 'invalid_type') return inWords(issue);
  if (issue.expected === 'array') return 'Give a list, such as [a, b], or [] for none';
  const isRuleEntry = issue.path?.length === 2 && issue.path[0] === 'rules';
  return isRuleEntry ? 'Write each entry as "- rule: ID"' : inWords(issue);
}

function firstLooseAlias(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias: (_key, alias) => {
      if (alias.resolve(document)) return undefined;
      offset = alias.range?.[0];
      return visit.BREAK;
    },
  });
  return offset;
}
