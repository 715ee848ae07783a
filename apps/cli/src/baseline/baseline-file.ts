import { type BaselineConfig, baselineConfigSchema, inWords } from '@forkless/model';
import { type Document, isMap, isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { CliError, messageOf } from '../errors';
import { readText } from '../files/text-file';

export interface BaselineFile {
  readonly text: string;
  readonly document: Document;
  readonly config: BaselineConfig;
  /** `file:line: field`, for a field such as `rules.2.params`. */
  locate(field: string): string;
}

export function readBaselineFile(file: string): BaselineFile {
  const text = readText(file).replace(/\r(?!\n)/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error', merge: true });
  const at = (offset = 0): string => {
    const { line } = lineCounter.linePos(offset);
    const hidden = text.split('\n')[line - 1]?.includes('\u00A0') ? ' (which holds a no-break space)' : '';
    return `${file}:${line}${hidden}`;
  };
  const locate = (field: string): string => {
    const path = field.split('.');
    const nodes = path.map((_, depth) => document.getIn(path.slice(0, depth + 1), true));
    return `${at(nodes.findLast(isNode)?.range?.[0])}: ${field}`;
  };

  const [syntaxError] = document.errors;
  if (syntaxError) {
    const reason = syntaxError.code === 'MULTIPLE_DOCS' ? 'A file holds one Baseline' : syntaxError.message;
    throw new CliError(`${at(syntaxError.pos[0])}: This is not valid YAML: ${reason}.`);
  }
  if (!isMap(document.contents)) {
    throw new CliError(
      `${file} holds no Baseline. \`forkless baseline pull\` writes one; an empty one is "rules: []".`,
    );
  }
  const parsed = baselineConfigSchema.safeParse(fieldsOf(document, file), { error: shapeAdvice });
  if (parsed.success) return { text, document, config: parsed.data, locate };
  const problems = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => `${locate([...issue.path, key].join('.'))}: A Baseline has no such field.`)
      : `${locate(issue.path.join('.'))}: ${issue.message}.`,
  );
  throw new CliError(problems.slice(0, 10).join('\n'));
}

function shapeAdvice(issue: z.core.$ZodRawIssue): string {
  if (issue.code !== 'invalid_type') return inWords(issue);
  if (issue.expected === 'array') return 'Give a list, such as [a, b], or [] for none';
  const isRuleEntry = issue.path?.length === 2 && issue.path[0] === 'rules';
  return isRuleEntry ? 'Write each entry as "- rule: ID"' : inWords(issue);
}

function fieldsOf(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new CliError(`${file}: ${messageOf(error)}. Put quotes around a glob that begins with "*".`);
  }
}
