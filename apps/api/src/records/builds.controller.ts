import {
  type BuildDetail,
  type BuildSummary,
  buildSummarySchema,
  exportBuilds,
  getBuild,
  listBuilds,
  retryBuild,
} from '@forkless/contracts';
import { Controller, type StreamableFile } from '@nestjs/common';
import { asId, type Call, Endpoint, type Page } from '../core';
import { BuildRecords } from './build-records.service';
import { BuildRetries } from './build-retries.service';
import { exportRecords } from './export-records';

const COLUMNS = Object.keys(buildSummarySchema.shape).flatMap((name) =>
  name === 'error' ? ['error.code', 'error.message'] : name,
);

@Controller()
export class BuildsController {
  constructor(
    private readonly records: BuildRecords,
    private readonly retries: BuildRetries,
  ) {}

  @Endpoint(listBuilds)
  list({ auth, query }: Call<typeof listBuilds>): Promise<Page<BuildSummary>> {
    return this.records.find(auth, query);
  }

  @Endpoint(exportBuilds)
  export({ auth, query }: Call<typeof exportBuilds>): Promise<StreamableFile> {
    return exportRecords({
      name: `${auth.organization.slug}-builds`,
      format: query.format,
      columns: COLUMNS,
      read: (position) => this.records.find(auth, { ...query, ...position }),
    });
  }

  @Endpoint(getBuild)
  get({ auth, params }: Call<typeof getBuild>): Promise<BuildDetail> {
    return this.records.get(auth, asId(params.id, 'build'));
  }

  @Endpoint(retryBuild)
  async retry({ auth, params }: Call<typeof retryBuild>): Promise<BuildDetail> {
    return this.records.get(auth, await this.retries.retry(auth, asId(params.id, 'build')));
  }
}
