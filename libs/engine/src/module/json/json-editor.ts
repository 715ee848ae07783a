import type { Json, JsonContainer, JsonMember, JsonNode } from './json-tree';
import { parseJson } from './parse-json';

const isObject = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const same = (a: Json | undefined, b: Json | undefined) => JSON.stringify(a) === JSON.stringify(b);
const own = (object: Record<string, Json>, key: string) =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** Changes a JSON tree in its own style, leaving alone every node that need not change. */
export class JsonEditor {
  private readonly unit: string;

  constructor(root: JsonNode) {
    const lead = root.kind === 'scalar' ? '' : (root.members[0]?.lead ?? '');
    this.unit = lead.includes('\n') ? lead.slice(lead.lastIndexOf('\n') + 1) : '';
  }

  append(container: JsonContainer, key: string, value: Json): JsonNode {
    const last = container.members.at(-1);
    const lead =
      last?.lead.includes('\n') || container.members.length > 1
        ? (last?.lead ?? '')
        : last && this.unit
          ? ' '
          : '';
    const head = container.kind === 'array' ? '' : `${JSON.stringify(key)}:${this.unit ? ' ' : ''}`;
    const member = { lead, key, head, value: this.create(value, lead), trail: '' };
    container.members.push(member);
    return member.value;
  }

  remove(container: JsonContainer, isGone: (member: JsonMember) => boolean): void {
    const lead = container.members[0]?.lead ?? '';
    container.members = container.members.filter((member) => !isGone(member));
    const [first] = container.members;
    if (first) first.lead = lead;
    else container.tail = '';
  }

  /** Makes to a container the changes that lead from `before`, which it holds, to `after`. False if it has another shape. */
  update(node: JsonNode, before: Json | undefined, after: Json): boolean {
    if (same(before, after)) return true;
    if (node.kind === 'object' && isObject(before) && isObject(after))
      return this.updateObject(node, before, after);
    if (node.kind !== 'array' || before === undefined) return false;
    // One block may be written alone or in an array.
    const [was, is] = [before, after].map((value) => (isObject(value) ? [value] : value));
    if (!Array.isArray(was) || !Array.isArray(is) || was.length !== node.members.length) return false;
    if (isObject(after) && Array.isArray(before) && !before.every(isObject)) return false;
    this.updateArray(node, was, is);
    return true;
  }

  private updateObject(
    node: JsonContainer,
    before: Record<string, Json>,
    after: Record<string, Json>,
  ): boolean {
    const keys = new Set(node.members.map(({ key }) => key));
    if (!Object.keys(before).every((key) => keys.has(key))) return false;
    for (const [key, value] of Object.entries(after)) {
      if (same(own(before, key), value)) continue;
      const [member, ...repeats] = node.members.filter((candidate) => candidate.key === key);
      if (member) this.updateMember(member, repeats.length > 0 ? undefined : own(before, key), value);
      else this.append(node, key, value);
      if (repeats.length > 0) this.remove(node, (candidate) => repeats.includes(candidate));
    }
    const isGone = ({ key }: JsonMember) => own(before, key) !== undefined && own(after, key) === undefined;
    if (node.members.some(isGone)) this.remove(node, isGone);
    return true;
  }

  private updateArray(node: JsonContainer, before: readonly Json[], after: readonly Json[]): void {
    if (before.length === after.length) {
      node.members.forEach((member, i) => this.updateMember(member, before[i], after[i] ?? null));
      return;
    }
    let next = 0;
    const kept = new Set(node.members.filter((_, i) => same(before[i], after[next]) && ++next));
    const gone = new Set(node.members.filter((member) => !kept.has(member)));
    for (const value of after.slice(next)) this.append(node, '', value);
    if (gone.size > 0) this.remove(node, (member) => gone.has(member));
  }

  private updateMember(member: JsonMember, before: Json | undefined, after: Json): void {
    if (!this.update(member.value, before, after)) member.value = this.create(after, member.lead);
  }

  private create(value: Json, lead: string): JsonNode {
    const newLine = /\r?\n[ \t]*$/.exec(lead)?.[0];
    const text = newLine
      ? JSON.stringify(value, null, this.unit).replaceAll('\n', newLine)
      : JSON.stringify(value);
    return parseJson(text, '<value>').root;
  }
}
