import { findAttribute, sameCode, sourceOf } from '@forkless/hcl';
import type { DeclaredBlock } from '../../module/declared-block';
import type { ModuleDir } from '../../module/module-dir';
import { named, type Code } from '../code/code';
import { printArgument } from '../code/print';
import { addressesIn } from '../code/references';
import { mapChildren } from '../code/traverse';

const MAX_TOPIC_LENGTH = 40;

/** The locals that the checks of one resource share. */
export class LocalDeclarations {
  private readonly added = new Map<string, string>();

  constructor(
    private readonly resource: DeclaredBlock,
    private readonly module: ModuleDir,
  ) {}

  /** A reference to a local with this value, named after what `about` reads. An earlier run's is used again. */
  declare(value: Code, about: Code): Code {
    const wanted = `checked_${topicOf(about)}`;
    for (let name = wanted, n = 2; ; name = `${wanted}_${n++}`) {
      const text = printArgument(value, this.resource.base.doc, 1, name);
      const taken = this.declared(name);
      if (taken.every((other) => other === undefined)) this.added.set(name, text);
      else if (!taken.every((other) => other !== undefined && sameCode(other, text))) continue;
      return named(`local.${name}`);
    }
  }

  /** The code with a local in place of each constant that has a label. */
  withLabelled(code: Code): Code {
    if (code.kind === 'literal' && code.label) return this.declare(code, named(`local.${code.label}`));
    return mapChildren(code, (child) => this.withLabelled(child));
  }

  write(): void {
    if (this.added.size === 0) return;
    const lines = [...this.added].map(([name, text]) => `${name} = ${text}`).join('\n\n');
    this.module.addBlock(
      this.resource.base,
      `# Shared by the checks of the resource above.\nlocals {\n${lines}\n}`,
    );
  }

  /** The local's code, for each client that reads the resource's file. */
  private declared(name: string): (string | undefined)[] {
    return this.module.viewsOf(this.resource.base).map((view) => {
      const layer = view.find('locals')?.layerFor(name);
      const attribute = layer && findAttribute(layer.block.body, name);
      return this.added.get(name) ?? (attribute && sourceOf(layer.doc, attribute.value));
    });
  }
}

/** The first variable or local that the code reads. */
function topicOf(code: Code): string {
  const address = addressesIn(code).find((name) => /^(var|local)\.[\w-]+$/.test(name)) ?? '.value';
  return address.slice(address.indexOf('.') + 1).slice(0, MAX_TOPIC_LENGTH);
}
