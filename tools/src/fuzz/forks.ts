import fc from 'fast-check';

/** An argument has a value, and a block has items. */
interface Part {
  head: string;
  value?: string | undefined;
  items?: Part[];
}

interface Package {
  /** Top-level blocks, by directory. */
  readonly modules: Record<string, Part[]>;
  readonly texts: Record<string, string[]>;
}

const keyed = (keys: string): string =>
  [...keys].map((key) => `  ${key}_size = optional(number, ${key.charCodeAt(0)})\n`).join('');
const longType = (keys: string): string =>
  `try(var.kept, [{\n${keyed(keys).replaceAll('optional(number, ', 'max(0, ')}}])`;
const script = (steps: string): string =>
  `<<-EOT\n${[...steps].map((step) => `    # ${step}\n\n    run-the-long-step --name ${step} \${var.kept}\n`).join('')}  EOT`;

const VALUES = [
  ...[
    '1',
    '1.30',
    'true',
    'null',
    '""',
    '"a"',
    '"b"',
    '"{{ params.x }} $${y}"',
    '"é \\"q\\" #"',
    'var.kept',
    '"x-${var.kept}"',
  ],
  ...['[]', '["a", "b"]', '["a", "c", "b"]', '["z", "a", "b", "y"]', '["b", "a"]', 'var.kept ? [1] : []'],
  ...[
    '{}',
    '{ a = 1, b = 2 }',
    '{\n a = 1\n "k/==" = { c = 3 }\n}',
    '{ a = 2, 80 = 1 }',
    '{ (var.kept) = 1 }',
  ],
  ...['merge(var.kept, { a = 1 })', 'merge(var.kept, { a = 1, b = 2 })', '<<EOT\n{ "a": 1 }\nEOT'],
  ...['abcdefghijklmnopqrstuvwxyz', 'abcdefghijklmn_opqrstuvwxyz', 'bcdefghijklmnopqrstuvwxy'].map(longType),
  ...['abcdefghijklmn', 'abcdefxghijklmn', 'aaaaaaaaaaaabb'].map(script),
];
const REFERENCES = ['[tags]', '[tags, size]', '[size, rule[0].a, tags]', '[]', 'all'];
const LINES = [
  '#!/bin/sh',
  '',
  'echo "${name}"',
  '  indented  ',
  '{{ params.x }}',
  'fi',
  'fi',
  '\tkey: [é',
  ' ',
];

/** Makes packages, and edits of every kind to them, from fast-check's choices. */
class Author {
  private serial = 0;

  constructor(private readonly gen: fc.GeneratorValue) {}

  below(count: number): number {
    return this.gen(fc.nat, Math.max(0, count - 1));
  }

  oneOf<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  item(depth: number): Part {
    const choice = this.below(depth > 1 ? 2 : 4);
    if (choice < 2)
      return {
        head: this.oneOf(['sid', 'name', 'size', 'tags']),
        value: this.oneOf(choice ? VALUES : VALUES.slice(4, 8)),
      };
    const [type, items] = [this.oneOf(['rule', 'rule', 'limit']), this.body(depth + 1)];
    if (choice === 2) return { head: type, items };
    return {
      head: `dynamic "${type}"`,
      items: [
        { head: 'for_each', value: this.oneOf(['[1]', 'var.kept']) },
        { head: 'content', items },
      ],
    };
  }

  body(depth: number): Part[] {
    return this.some(5 - depth, () => this.item(depth)).reduce<Part[]>(withItem, []);
  }

  lifecycle(): Part {
    const items = [
      { head: 'ignore_changes', value: this.oneOf(REFERENCES) },
      { head: 'prevent_destroy', value: 'true' },
    ];
    return { head: 'lifecycle', items: items.filter(() => this.below(3) > 0) };
  }

  block(): Part {
    const name = `n${++this.serial}`;
    const set = (head: string, value: string): Part => ({ head, value });
    const makers = [
      ...['resource', 'resource', 'data'].map((kind) => () => ({
        head: `${kind} "x_thing" "${name}"`,
        items: this.body(0),
      })),
      () => ({ head: `resource "x_thing" "${name}"`, items: [...this.body(1), this.lifecycle()] }),
      () => ({ head: 'locals', items: [set(name, this.oneOf(VALUES))] }),
      () => ({ head: `output "${name}"`, items: [set('value', this.oneOf(VALUES))] }),
      () => ({ head: `variable "${name}"`, items: [set('default', this.oneOf(VALUES.slice(0, 9)))] }),
      () => ({ head: 'provider "x"', items: [set('alias', `"${name}"`), set('size', '1')] }),
      () => ({ head: 'moved', items: [set('from', `x_old.${name}`), set('to', `x_new.${name}`)] }),
      () => ({
        head: `check "${name}"`,
        items: [{ head: 'assert', items: [set('condition', 'var.kept'), set('error_message', '"No."')] }],
      }),
    ];
    return this.oneOf(makers)();
  }

  package(): Package {
    const module = () => this.some(4, () => this.block());
    return {
      modules: { '.': module(), 'modules/a': module() },
      texts: { 'run.sh': this.some(9, () => this.oneOf(LINES)) },
    };
  }

  /** Changes one thing, anywhere. */
  edit({ modules, texts }: Package): void {
    const choice = this.below(24);
    const dir = this.oneOf(['.', '.', '.', 'modules/a', 'modules/b']);
    if (choice === 0) {
      const path = this.oneOf(['run.sh', 'run.sh', 'templates/new.tpl']);
      const lines = (texts[path] ??= []);
      lines.splice(this.below(lines.length + 1), this.below(2), ...this.some(2, () => this.oneOf(LINES)));
      if (this.below(6) === 0) Reflect.deleteProperty(texts, path);
    } else if (choice === 1 && dir !== '.') Reflect.deleteProperty(modules, dir);
    else if (choice < 4)
      (modules[dir] ??= []).splice(this.below(5), this.below(2), ...this.some(1, () => this.block()));
    else this.editInside(this.oneOf(modules[dir] ?? []), 0);
  }

  private editInside(block: Part | undefined, depth: number): void {
    const { head = '', items = [] } = block ?? {};
    const at = this.below(items.length);
    const item = items[at];
    const isOpen = /^(resource|data|rule|limit|content)/.test(head);
    const choice = isOpen ? this.below(6) : 5;
    if (choice === 0) items.splice(at, 1);
    else if (choice === 1) items.splice(this.below(items.length), 0, ...items.splice(at, 1));
    else if (choice < 4) {
      const added = head.startsWith('resource') && this.below(3) === 0 ? this.lifecycle() : this.item(depth);
      if (withItem(items, added).includes(added)) items.splice(this.below(items.length + 1), 0, added);
    } else if (item?.items) this.editInside(item, depth + 1);
    else if (item?.head === 'ignore_changes') item.value = this.oneOf(REFERENCES);
    else if (item?.head === 'to') item.value = 'x_other.a';
    else if (item && !/^(from|alias|default|prevent_destroy)$/.test(item.head))
      item.value = this.oneOf(VALUES);
  }

  /** With its blocks spread over files, and laid out in some way. */
  print({ modules, texts }: Package): Record<string, string> {
    const [unit, eol] = [this.oneOf(['  ', '\t', '    ']), this.oneOf(['\n', '\n', '\r\n'])];
    const printed = (part: Part, indent: string): string => {
      const comment = this.below(8) === 0 ? `${indent}# about ${part.head}\n` : '';
      if (!part.items) return `${comment}${indent}${part.head} = ${part.value}\n`;
      return `${comment}${indent}${part.head} {\n${part.items.map((item) => printed(item, indent + unit)).join('')}${indent}}\n`;
    };
    const files = Object.fromEntries(Object.entries(texts).map(([path, lines]) => [path, lines.join('\n')]));
    for (const [dir, blocks] of Object.entries(modules)) {
      for (const block of [{ head: 'variable "kept"', items: [] }, ...blocks]) {
        const path = `${dir}/${this.oneOf(['main.tf', 'main.tf', 'other.tf'])}`.replace('./', '');
        files[path] = `${files[path] ?? ''}${printed(block, '')}\n`;
      }
    }
    return Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', eol)]),
    );
  }
}

const withItem = (items: Part[], item: Part): Part[] =>
  (!item.items || item.head === 'lifecycle') && items.some(({ head }) => head === item.head)
    ? items
    : [...items, item];

/** A package, and the same after some edits and another person's formatting. */
export const forks = fc.noBias(fc.gen()).map((gen) => {
  const author = new Author(gen);
  const original = author.package();
  const edited = structuredClone(original);
  author.some(16, () => author.edit(edited));
  return { upstream: author.print(original), fork: author.print(edited), restyled: author.print(original) };
});
