import { isDeepStrictEqual } from 'node:util';
import type { Mirror, PlanKnowledge } from '../../model/provider-knowledge';
import { append, remembered } from '../maps';
import type { Instance } from '../read/instances';
import { isJsonList, isJsonObject, own, type JsonObject } from '../read/json';
import type { PlanContents } from '../read/contents';
import { ANYTHING, type Fields, type Value } from '../values/value';

/** A live resource holds more than its own code set: what its companions set, and what the cloud filled in. */
export class LiveValues {
  private readonly indexes = new Map<string, Map<unknown, JsonObject[]>>();

  constructor(
    private readonly contents: PlanContents,
    private readonly knowledge: PlanKnowledge,
  ) {}

  /** The values, less what a companion speaks for. The plan shows that as it was before the companion changes or goes. */
  withoutMirrors(instance: Instance): JsonObject | undefined {
    const mirrors = this.knowledge.mirrorsOf(instance.type);
    if (mirrors.length === 0) return instance.after;
    const values: Record<string, unknown> = { ...instance.after };
    for (const mirror of mirrors) {
      const { attribute, companion: type, via, without } = mirror;
      const companions = [...new Set([values.id, values.arn, values.name])].flatMap((name) =>
        this.having(type, via, name),
      );
      const items = values[attribute];
      if (companions.length === 0 || this.isOwn(instance, mirror)) continue;
      const rest = (item: unknown) =>
        companions.reduce(
          (left, companion) => (isJsonObject(left) ? without?.(left, companion) : left),
          item,
        );
      values[attribute] = without && isJsonList(items) ? items.flatMap((item) => rest(item) ?? []) : null;
    }
    return values;
  }

  /** What stands for a key that may be the cloud's own. Undefined where the plan's value does. */
  filledKey(instance: Instance, written: Fields): { attribute: string; value: () => Value } | undefined {
    const { attribute, maker } = this.knowledge.filledKeyOf(instance.type) ?? {};
    const key = attribute && own(instance.after, attribute);
    if (!attribute || !maker || typeof key !== 'string' || !key || this.having(maker, 'arn', key).length > 0)
      return undefined;
    const value = (): Value => {
      const given = written.get(attribute) ?? '';
      return given === '' ? null : typeof given === 'string' && key.endsWith(given) ? key : ANYTHING;
    };
    return { attribute, value };
  }

  /** The resource's own code sets or changes the attribute. */
  private isOwn({ moduleKey, block, before, after }: Instance, { attribute }: Mirror): boolean {
    const configured = this.contents.configuration.modules.get(moduleKey)?.blocks.get(block);
    const expression = own(configured?.expressions, attribute);
    const isSet = isJsonList(expression) || (own(expression, 'constant_value') ?? null) !== null;
    return isSet || !isDeepStrictEqual(own(before, attribute), own(after, attribute));
  }

  /** The values, before and after, of the resources of a type whose attribute is this text. */
  private having(type: string, attribute: string, text: unknown): JsonObject[] {
    const index = remembered(this.indexes, `${type}.${attribute}`, () => {
      const byText = new Map<unknown, JsonObject[]>();
      for (const instance of [...this.contents.instances.values(), ...this.contents.deleted]) {
        if (instance.type !== type) continue;
        for (const values of new Set([instance.before, instance.after]))
          if (values) append(byText, own(values, attribute), values);
      }
      return byText;
    });
    return typeof text === 'string' ? (index.get(text) ?? []) : [];
  }
}
