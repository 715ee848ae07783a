import { basename, extname } from 'node:path';
import { closestIssues } from '@forkless/engine';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type Document } from 'yaml';
import type { z } from 'zod';
import { RuleFileError, type RuleFileIssue } from './rule-file-error';
import { aboutThisField, ruleProblems, type RuleProblem } from './rule-problems';

const MAX_FILE_CHARACTERS = 4 * 2 ** 20;
const MAX_ALIASES = 50;
const MAX_PROBLEMS_SHOWN = 10;

/** Where a field's key stands or, when the field is missing, the nearest one around it. */
function offsetOf(document: Document, path: RuleProblem['path']): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}

function fieldName(path: RuleProblem['path']): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').slice(1);
}

/** Spells out what an editor hides, such as a no-break space from a web page. */
function shownLine(text: string, line: number): string {
  const code = (character: string): string =>
    character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const start = text.split(/\r\n?|\n/)[line - 1]?.slice(0, 80) ?? '';
  return start.replace(/(?! )[\p{Z}\p{C}]/gu, (character) => `<U+${code(character)}>`);
}

function offsetOfFirstAlias(document: Document): number {
  let offset = 0;
  visit(document, {
    Alias: (_key, alias) => {
      offset = alias.range?.[0] ?? 0;
      return visit.BREAK;
    },
  });
  return offset;
}

/** A `value` is HCL, so it stays as it was typed: to YAML, the version 1.30 is 1.3. */
function keepTypedNumbers(document: Document): void {
  visit(document, {
    Pair: (_key, { key, value }) => {
      if (!isScalar(key) || !['value', 'values', 'expect', 'before'].includes(String(key.value))) return;
      for (const item of isSeq(value) ? value.items : [value]) {
        if (isScalar(item) && typeof item.value === 'number' && item.source !== String(item.value))
          item.value = item.source;
      }
    },
  });
}

export interface Format<Definition> {
  readonly noun: 'rule' | 'control';
  /** Those that every file has, in words. */
  readonly fields: string;
  readonly schema: z.ZodType<Definition>;
}

/** Reads one rule or control from YAML or JSON text. `fileName` is for messages, and gives the id where the text has none. */
export function parseDefinition<Definition>(
  format: Format<Definition>,
  text: string,
  fileName?: string,
): Definition {
  const { noun, schema } = format;
  const lineCounter = new LineCounter();
  const issueAt = (offset: number, message: string, field = ''): RuleFileIssue => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col, field, message };
  };
  const refusal = (offset: number, message: string): RuleFileError =>
    new RuleFileError([issueAt(offset, message)], fileName);

  if (text.length > MAX_FILE_CHARACTERS) {
    const message = `A ${noun} file holds at most 4 MB. Split it into several ${noun}s.`;
    throw new RuleFileError([{ line: 1, column: 1, field: '', message }], fileName);
  }
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [syntaxError] = document.errors;
  if (syntaxError?.code === 'MULTIPLE_DOCS') {
    throw refusal(
      syntaxError.pos[0],
      `A file holds one ${noun}. Move what follows "---" to a file of its own.`,
    );
  }
  if (syntaxError) {
    const [offset] = syntaxError.pos;
    const line = shownLine(text, lineCounter.linePos(offset).line);
    throw refusal(offset, `This is not valid YAML: ${syntaxError.message}. The line reads: ${line}`);
  }
  if (!isMap(document.contents)) throw refusal(0, `A ${noun} file is a YAML mapping with ${format.fields}.`);

  keepTypedNumbers(document);
  let fields: object;
  try {
    fields = document.toJS({ maxAliasCount: MAX_ALIASES }) as object;
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    const cure = 'Write the value out, or quote it if it begins with "*".';
    throw refusal(
      offsetOfFirstAlias(document),
      `A YAML alias cannot be expanded (${error.message}). ${cure}`,
    );
  }

  const input = { id: fileName && basename(fileName, extname(fileName)), ...fields };
  const parsed = schema.safeParse(input, { reportInput: true, error: aboutThisField });
  if (parsed.success) return parsed.data;
  const issues = ruleProblems(closestIssues(parsed.error.issues), noun)
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ path, message }) => issueAt(offsetOf(document, path), message, fieldName(path)));
  throw new RuleFileError(issues, fileName);
}
