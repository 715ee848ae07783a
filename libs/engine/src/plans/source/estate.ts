import type { ProviderKnowledge } from '../../model/provider-knowledge';
import { requiresAtLeast } from '../../operations/provider-requirements';
import { hasMinimum } from '../../operations/version-constraints';
import { append, remembered } from '../maps';
import type { JudgeOptions } from '../plan';
import type { Instance } from '../read/instances';
import { own } from '../read/json';
import type { PlanContents } from '../read/contents';
import { PlannedBody } from '../values/planned-body';
import type { Fields, Value } from '../values/value';
import { LiveValues } from './live-values';
import { ModuleCodes } from './module-codes';
import { asWritten, Program } from './program';

/** The resources that will exist, with their values as controls read them: null where an argument is unset. */
export class Estate {
  readonly knowledge: ProviderKnowledge | undefined;
  private readonly codes: ModuleCodes;
  private readonly program: Program;
  private readonly live: LiveValues | undefined;
  private readonly byType = new Map<string, Instance[]>();
  private readonly bodies = new Map<Instance, Fields>();
  private readonly minimums = new Map<string, boolean | undefined>();

  constructor(
    readonly contents: PlanContents,
    private readonly options: JudgeOptions,
  ) {
    this.knowledge = options.schemas.knowledge;
    this.codes = new ModuleCodes(contents, options);
    this.program = new Program(contents, options, this.codes);
    this.live = this.knowledge && new LiveValues(contents, this.knowledge.plans);
    for (const instance of contents.instances.values()) append(this.byType, instance.type, instance);
  }

  ofType(type: string): readonly Instance[] {
    return remembered(this.byType, type, () => []);
  }

  bodyOf(instance: Instance): Value {
    return remembered(this.bodies, instance, () => {
      const live = instance.isNew || instance.isData ? undefined : this.live;
      const place = {
        ...this.program.placeOf(instance),
        ...(live && { known: live.withoutMirrors(instance) }),
      };
      const body = new PlannedBody(place, asWritten, instance.isNew, instance);
      const key = live?.filledKey(instance, this.program.writtenOf(instance));
      return key ? body.with(key.attribute, key.value) : body;
    });
  }

  /** The code, evaluated as if these attributes of a type were unknown. */
  hiding(type: string, attributes: readonly string[]): Program {
    return new Program(this.contents, this.options, this.codes, { type, attributes });
  }

  /** Whether the instance's own module allows no older version of its provider. Undefined where that cannot be told. */
  requiresProvider({ moduleKey, type }: Instance, version: string): boolean | undefined {
    const [provider = ''] = type.split('_');
    return remembered(this.minimums, `${moduleKey} ${provider} ${version}`, () => {
      const { source } = this.codes.of(moduleKey);
      if (source) return requiresAtLeast(source.view.module, provider, version);
      // The plan keeps the constraints of the root module alone.
      const configured = moduleKey === '' ? own(this.contents.configuration.providers, provider) : undefined;
      const constraint = own(configured, 'version_constraint');
      return configured === undefined
        ? undefined
        : typeof constraint === 'string' && hasMinimum(constraint, version);
    });
  }

  whyUnknown(instance: Instance, path: string): string {
    const subject = `${path} of ${instance.type}`;
    const lack = this.codes.lackOf(instance.moduleKey);
    if (
      !instance.isNew &&
      path === this.knowledge?.plans.filledKeyOf(instance.type)?.attribute &&
      own(instance.after, path)
    )
      return `${subject} may be a key that the cloud filled in.`;
    return lack
      ? `The plan does not tell ${subject}, and the module's source ${lack}.`
      : `${subject} is not known until the apply.`;
  }
}
