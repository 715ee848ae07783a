import type { SchemaNode } from '../../model/provider-schemas';
import { lazy, remembered } from '../maps';
import type { JudgeOptions } from '../plan';
import type { Instance, PlannedModule } from '../read/instances';
import { own } from '../read/json';
import type { PlanContents } from '../read/contents';
import { fieldOf } from '../values/collections';
import type { Place } from '../values/place';
import { PlannedBody, type Filler } from '../values/planned-body';
import { ANYTHING, Attribute, fromJson, OneOf, type Fields, type Value } from '../values/value';
import { builtDocument, documentNode } from './built-document';
import { isPlainArgument } from './configured-code';
import type { ModuleCodes } from './module-codes';
import { ModuleInstance } from './module-instance';

/** Loops and locals multiply. Past this much work, and more for each resource, all that is left is unknown. */
const STEPS = 2_000_000;
const STEPS_PER_RESOURCE = 2_000;

/** What the provider will fill in was not set. */
export const asWritten: Filler = (_name, written) => written();

/** The configuration's code, evaluated over the plan's values as far as it is asked for. */
export class Program {
  private readonly modules = new Map<PlannedModule, ModuleInstance>();
  private readonly references = new Map<Instance, Fields>();
  private readonly bodies = new Map<Instance, Fields>();
  private readonly files = new Map<string, string | undefined>();
  private steps: number;

  constructor(
    readonly contents: PlanContents,
    private readonly options: JudgeOptions,
    readonly codes: ModuleCodes,
    /** Attributes of one type that count as unknown, whatever the plan says. */
    private readonly hidden?: { readonly type: string; readonly attributes: readonly string[] },
  ) {
    this.steps = STEPS + STEPS_PER_RESOURCE * contents.instances.size;
  }

  spend(steps: number): boolean {
    return (this.steps -= steps) > 0;
  }

  readFile(path: string): string | undefined {
    return remembered(this.files, path, () => this.options.readFile?.(path));
  }

  moduleAt(planned: PlannedModule): ModuleInstance {
    return remembered(this.modules, planned, () => new ModuleInstance(planned, this));
  }

  placeOf(instance: Instance): Place {
    return {
      known: instance.after,
      unknown: instance.unknown,
      node: this.nodeOf(instance),
      written: () => this.writtenOf(instance),
    };
  }

  /** The instance's arguments as its code sets them. The source is read only where the `configuration` does not tell. */
  writtenOf(instance: Instance): Fields {
    return remembered(this.bodies, instance, () => {
      const { module, moduleKey, block, key, type, isData } = instance;
      const configured = this.contents.configuration.modules.get(moduleKey)?.blocks.get(block);
      const schema = isData ? undefined : this.options.schemas.resource(type);
      const body = lazy(() => this.moduleAt(module).written(block, key));
      const asked = new Set<string>();
      const get = (name: string): Value => {
        if (configured && isPlainArgument(own(schema, name) as SchemaNode | undefined)) {
          const expression = own(configured.expressions, name);
          const constant = own(expression, 'constant_value');
          if (expression === undefined || constant !== undefined) return fromJson(constant);
        }
        // Resources that read each other are a ring.
        if (asked.has(name)) return ANYTHING;
        asked.add(name);
        const value = fieldOf(body(), name);
        asked.delete(name);
        return value;
      };
      return { get, keys: () => [] };
    });
  }

  /** The instance as an expression sees it, in which what the provider will fill in remembers whose it is. */
  referenceTo(instance: Instance): Fields {
    return remembered(this.references, instance, () => {
      const { knowledge } = this.options.schemas;
      const isDocument = instance.isData && instance.type === knowledge?.policies.source;
      const fill: Filler = (name, written, body) => {
        if (isDocument && body.instance && knowledge.plans.documents.texts.includes(name))
          return builtDocument(new PlannedBody(this.placeOf(instance), asWritten, true), knowledge);
        const attribute = this.attribute(instance, name, body.instance !== undefined);
        const value = attribute.traits.isNeverEmpty ? null : written();
        return value === null || (value instanceof OneOf && value.options.includes(null)) ? attribute : value;
      };
      const body = new PlannedBody(this.placeOf(instance), fill, instance.isNew, instance);
      if (instance.isData || instance.type !== this.hidden?.type) return body;
      const names = new Map(
        this.hidden.attributes.map((name) => [name, this.attribute(instance, name, true)]),
      );
      return {
        instance,
        keys: () => body.keys(),
        get: (name) => (body.get(name) && names.get(name)) || body.get(name),
      };
    });
  }

  private attribute(instance: Instance, name: string, isTopLevel: boolean): Attribute {
    const { knowledge, covers } = this.options.schemas;
    const { type } = instance;
    const isWord = isTopLevel && knowledge?.plans.isWord(type, name) === true;
    const isNeverEmpty = isWord || (isTopLevel && knowledge?.isIdentity(type, name) === true);
    const hasNoWildcard =
      isNeverEmpty ||
      (!instance.isData && covers?.(type) !== false && knowledge?.isGeneratedId(name) === true);
    return new Attribute(instance, name, {
      isNeverEmpty,
      hasNoWildcard,
      shape: isTopLevel ? knowledge?.plans.shapeOf(type, name, instance.after ?? {}) : undefined,
    });
  }

  private nodeOf({ type, isData }: Instance): SchemaNode | undefined {
    const { schemas } = this.options;
    if (isData)
      return schemas.knowledge && type === schemas.knowledge.policies.source
        ? documentNode(schemas.knowledge)
        : undefined;
    const children = schemas.resource(type);
    return children && { kind: 'block', nesting: 'single', children };
  }
}
