import { posix } from 'node:path';
import { replacementNotice } from '../../controls/advice/failure-message';
import { listed } from '../../controls/advice/input-names';
import type { ControlDefinition } from '../../controls/control-definition';
import { isDeclaredElsewhere } from '../../controls/control-params';
import type { ControlSettings } from '../../controls/control-settings';
import type { ProviderSchemas } from '../../model/provider-schemas';
import { remembered } from '../maps';
import type { ModuleReader, PlannedResource } from '../plan';
import { findCure, type FoundCure } from './find-cure';
import { InstalledCode, type Stop } from './installed-code';

/** A block in the user's own code. */
export interface Place {
  /** Relative to the configuration's folder. */
  readonly file: string;
  readonly line: number;
}

/** Names and fixed text: no value of a plan goes into it. */
export interface ResourceAdvice {
  /** The inputs that cure the failure, the likeliest first. */
  readonly inputs: readonly string[];
  /** The `module` block that takes the inputs, or else the resource's block if it is the user's. */
  readonly changeAt: Place | undefined;
  /** The cure can replace a resource that exists. */
  readonly replaces: boolean;
  readonly message: string;
}

/** Says where a resource of a plan comes from, and what to do about a control that it fails. */
export class PlanAdvisor {
  private readonly code: InstalledCode;
  private readonly cures = new Map<string, FoundCure | undefined>();
  private readonly given = new Map<string, ResourceAdvice>();

  constructor({ readModule, schemas }: { schemas: ProviderSchemas; readModule: ModuleReader }) {
    this.code = new InstalledCode(readModule, schemas);
  }

  /** The root's `module` block that leads to the resource, or for a resource of the root its own block. */
  placeOf({ moduleKey, type, name }: PlannedResource): Place | undefined {
    const address = moduleKey ? `module.${moduleKey.split('.', 1).join()}` : `${type}.${name}`;
    return placeIn(this.code.chainTo('')[0], address);
  }

  /** The instances of one block get the same object. */
  advise(
    resource: PlannedResource,
    control: ControlDefinition,
    settings: ControlSettings = {},
  ): ResourceAdvice {
    const { moduleKey, type, name, isNew } = resource;
    const question = `${type}.${name} ${control.id} ${isDeclaredElsewhere(settings)}`;
    return remembered(this.given, `${moduleKey} ${question} ${isNew}`, () => {
      const chain = this.code.chainTo(moduleKey);
      const last = chain[moduleKey ? moduleKey.split('.').length : 0];
      const cure =
        last &&
        remembered(this.cures, `${last.way} ${question}`, () => findCure(chain, resource, control, settings));
      const own = last?.isOwn ? placeIn(last, `${type}.${name}`) : undefined;
      const call = cure?.inputs.length ? chain[cure.level]?.call : undefined;
      const danger = isNew ? undefined : replacementNotice(control, type);
      const sentences = [danger, `${control.problem}.`, cure && cureSentence(cure, chain), control.fix];
      return {
        inputs: cure?.inputs ?? [],
        changeAt: (cure && call && placeIn(chain[cure.level - 1], call)) || own,
        replaces: danger !== undefined,
        message: sentences.flatMap((text) => (text ? capitalized(text) : [])).join(' '),
      };
    });
  }
}

function placeIn(stop: Stop | undefined, address: string): Place | undefined {
  const block = stop?.view.module.find(address)?.base;
  return stop && block && { file: posix.join(stop.dir, block.file), line: block.line };
}

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function cureSentence({ inputs, together, level, codeComplies }: FoundCure, chain: readonly Stop[]) {
  if (codeComplies)
    return "This module's code meets the control. The cause is a live value that `ignore_changes` keeps or that has drifted, or a resource outside the module.";
  if (inputs.length === 0)
    return chain.at(-1)?.isOwn
      ? undefined
      : 'No module input leads here: ask for a waiver, or have Forkless patch the module.';
  const calls = chain.slice(1, level + 1).map(({ call }) => call);
  const label = level === 0 ? 'Variable' : level === 1 ? 'Module input' : `Input of \`${calls.join('.')}\``;
  return `${label}: ${listed(inputs)}${together ? ', together' : ''}.`;
}
