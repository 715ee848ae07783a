import {
  applySplices,
  asLines,
  type Block,
  findAttribute,
  findBlocks,
  type HclFile,
  indentAt,
  linesOf,
  parse,
  quote,
  removeItem,
  setAttribute,
  type Splice,
  spliceText,
} from '@forkless/hcl';
import { jsonBlocks } from './json/json-blocks';
import { JsonEditor } from './json/json-editor';
import { printJson } from './json/json-tree';
import { parseJson } from './json/parse-json';
import { jsonCallMembers, type WrittenCall, writtenCalls } from './written-calls';

export interface CallEdit {
  /** It replaces a plain string, and is not added to a block that has none. */
  readonly source: string;
  /** Null removes the argument. Absent, it stays as it is. */
  readonly version?: string | null;
}

/** One for each call of a file, in their order. */
type Versions = readonly CallEdit['version'][];

/** A file of either syntax with its calls edited in place. `editOf` is asked once for each. Throws HclSyntaxError. */
export function editCalls(
  text: string,
  file: string,
  editOf: (call: WrittenCall) => CallEdit | undefined,
  blockType = 'module',
): string {
  const isJson = file.endsWith('.json');
  const calls = writtenCalls(text, file, blockType);
  const edits = calls.map((call) => editOf(call));
  const versions = edits.map((edit) => edit?.version);
  const versioned = versions.some((version) => version !== undefined)
    ? (isJson ? withJsonVersions : withNativeVersions)(text, file, blockType, versions)
    : text;
  const current = versioned === text ? calls : writtenCalls(versioned, file, blockType);
  const splices = current.flatMap(({ source }, index): Splice[] => {
    const to = edits[index]?.source;
    if (!source || to === undefined) return [];
    return [{ start: source.start, end: source.end, text: isJson ? JSON.stringify(to) : quote(to) }];
  });
  return spliceText(versioned, splices);
}

function withNativeVersions(text: string, name: string, blockType: string, versions: Versions): string {
  const file = parse(text, name);
  const blocks = findBlocks(file.body, blockType).flatMap((block, index): Splice[] => {
    const splices = versionSplices(file, block, versions[index]);
    if (splices.length === 0) return [];
    // Lines that `terraform fmt` had aligned stay aligned, and any others stay as they are.
    const lines = linesOf(file, block);
    return [{ ...lines, text: applySplices(file, splices, lines).text }];
  });
  return spliceText(text, blocks);
}

function versionSplices(file: HclFile, block: Block, version: CallEdit['version']): Splice[] {
  if (version === undefined) return [];
  const existing = findAttribute(block.body, 'version');
  if (version === null) return existing ? removeItem(file, existing) : [];
  const source = findAttribute(block.body, 'source');
  if (existing || !source || block.oneLine) return setAttribute(file, block, 'version', quote(version));
  const line = asLines(file, source.end, indentAt(file.text, source.start), `version = ${quote(version)}`);
  return [{ start: source.lineEnd, end: source.lineEnd, text: line }];
}

function withJsonVersions(text: string, file: string, blockType: string, versions: Versions): string {
  const { before, root, after } = parseJson(text, file);
  const editor = new JsonEditor(root);
  jsonCallMembers(root, blockType).forEach(({ value }, index) => {
    const version = versions[index];
    if (version === undefined) return;
    const isVersion = ({ key }: { key: string }): boolean => key === 'version';
    for (const { body } of jsonBlocks(value, 0)) {
      if (body.members.some(isVersion)) editor.remove(body, isVersion);
      if (version !== null) editor.append(body, 'version', version);
    }
  });
  return before + printJson(root, () => undefined) + after;
}
