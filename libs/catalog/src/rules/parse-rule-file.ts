import { basename, extname } from 'node:path';
import { ruleDefinitionSchema, type RuleDefinition } from '@forkless/engine';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { ruleProblems, type RuleProblem } from './rule-problems';

const MAX_FILE_CHARACTERS = 256 * 1024;
const MAX_ALIASES = 50;
const MAX_PROBLEMS_SHOWN = 10;

/** Its message has one line a problem: `file:line:column: field: cause`. */
export class RuleFileError extends Error {
  override readonly name = 'RuleFileError';
}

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

/** Reads one rule from YAML (or JSON) text. `fileName` is for messages, and gives the id where the text has none. */
export function parseRuleFile(text: string, fileName: string): RuleDefinition {
  if (text.length > MAX_FILE_CHARACTERS) {
    throw new RuleFileError(`${fileName}: A rule file holds at most 256 KB. Split it into several rules.`);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const located = (offset: number, message: string): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${fileName}:${line}:${col}: ${message}`;
  };

  const [syntaxError] = document.errors;
  if (syntaxError) {
    const reason =
      syntaxError.code === 'MULTIPLE_DOCS'
        ? 'A file holds one rule. Move what follows "---" to a file of its own.'
        : `This is not valid YAML: ${syntaxError.message}.`;
    throw new RuleFileError(located(syntaxError.pos[0], reason));
  }
  if (!isMap(document.contents)) {
    throw new RuleFileError(located(0, 'A rule file is a YAML mapping with id, title and edits.'));
  }

  let fields: object;
  try {
    fields = document.toJS({ maxAliasCount: MAX_ALIASES }) as object;
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    const cure = 'Write the value out, or quote it if it begins with "*".';
    throw new RuleFileError(`${fileName}: A YAML alias cannot be expanded (${error.message}). ${cure}`);
  }

  const input = { id: basename(fileName, extname(fileName)), ...fields };
  const parsed = ruleDefinitionSchema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const lines = ruleProblems(parsed.error.issues)
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ path, message }) => located(offsetOf(document, path), `${fieldName(path)}: ${message}`));
  throw new RuleFileError(lines.join('\n'));
}
