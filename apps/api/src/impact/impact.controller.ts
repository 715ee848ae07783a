import {
  getImpactDiff,
  getImpactReport,
  getLatestImpactReport,
  getWorkspaceImpact,
  startImpactReport,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ImpactService } from './impact.service';
import { WorkspaceImpactService } from './workspace-impact.service';

@Controller()
export class ImpactController {
  constructor(
    private readonly impact: ImpactService,
    private readonly workspaces: WorkspaceImpactService,
  ) {}

  @Endpoint(startImpactReport)
  start({ auth }: Call<typeof startImpactReport>) {
    return this.impact.start(auth);
  }

  @Endpoint(getLatestImpactReport)
  async latest({ auth }: Call<typeof getLatestImpactReport>) {
    return { latest: await this.impact.latest(auth.organization) };
  }

  @Endpoint(getImpactReport)
  get({ auth, params }: Call<typeof getImpactReport>) {
    return this.impact.read(auth.organization, params.id);
  }

  @Endpoint(getWorkspaceImpact)
  onWorkspaces({ auth, query }: Call<typeof getWorkspaceImpact>) {
    return this.workspaces.report(auth.organization, query);
  }

  @Endpoint(getImpactDiff)
  async diff({ auth, params }: Call<typeof getImpactDiff>) {
    return { files: await this.impact.diff(auth.organization, params.id, params.item) };
  }
}
