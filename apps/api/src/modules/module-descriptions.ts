import { Builds } from '@forkless/builds';
import {
  type BuildReport,
  type ModuleAddress,
  moduleId,
  Refusal,
  type ResolvedPolicy,
} from '@forkless/model';
import { REGISTRY_LABEL } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../core';
import { buildSpec } from '../policy/build-spec';
import type { Tenant } from '../policy/read-policy';

const NO_POLICY: ResolvedPolicy = {
  snapshotId: null,
  rules: [],
  controls: [],
  frameworks: [],
  allowedModules: null,
  refuseUnpatchedCalls: false,
};

/** The API parses no HCL: it learns a module's inputs and outputs from a preview of no rules. */
@Injectable()
export class ModuleDescriptions {
  constructor(
    private readonly builds: Builds,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async describe(
    organization: Tenant,
    module: ModuleAddress,
    version: string,
    waitMs: number,
  ): Promise<BuildReport> {
    const spec = buildSpec(this.settings, {
      module,
      version,
      organization,
      label: REGISTRY_LABEL,
      policy: NO_POLICY,
    });
    const { id, error } = await this.builds.obtain(spec, 'preview', waitMs);
    if (error) throw new Refusal(error.code, error.message);
    const report = await this.builds.report(organization.id, id);
    if (report) return report;
    throw new Refusal('timed_out', `${moduleId(module)} ${version} is still being read. Try again shortly.`);
  }
}
