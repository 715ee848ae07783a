import { setTimeout } from 'node:timers/promises';
import { Analyses } from '@forkless/builds';
import type { getModuleReadme, ResponseOf } from '@forkless/contracts';
import { moduleId, Refusal } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../core';
import { addressIn, type VersionPath } from './module-path';
import { PreviewAllowance } from './preview-allowance';

const WAIT_MS = 25_000;

/** A worker reads the package, and its answer is kept for a day. */
@Injectable()
export class ReadmesService {
  constructor(
    private readonly modules: ModuleStore,
    private readonly analyses: Analyses,
    private readonly allowance: PreviewAllowance,
  ) {}

  async get(
    auth: Principal<'organization'>,
    path: VersionPath,
    ip: string,
  ): Promise<ResponseOf<typeof getModuleReadme>> {
    await this.allowance.spend('version look-ups', auth, ip);
    const organizationId = auth.organization.id;
    const address = addressIn(path);
    this.modules.refresh(organizationId);
    const version = await this.modules.versions.resolve(organizationId, address, path.version);
    const deadline = Date.now() + WAIT_MS;
    let analysis = await this.analyses.obtain({
      organizationId,
      kind: 'readme',
      input: { address, version },
      state: { readme: null },
    });
    for (let pause = 25; !analysis.done; pause = Math.min(pause * 2, 500)) {
      if (Date.now() > deadline)
        throw new Refusal(
          'timed_out',
          `${moduleId(address)} ${version} is still being read. Try again shortly.`,
        );
      await setTimeout(pause);
      analysis = (await this.analyses.find(organizationId, 'readme', analysis.id)) ?? analysis;
    }
    const { readme, error } = analysis.state;
    if (error) throw new Refusal(error.code, error.message);
    return { readme };
  }
}
