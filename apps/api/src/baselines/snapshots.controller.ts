import { diffBaseline, getSnapshot, listSnapshots } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { SnapshotsService } from './snapshots.service';

@Controller()
export class SnapshotsController {
  constructor(private readonly snapshots: SnapshotsService) {}

  @Endpoint(listSnapshots)
  list({ auth, query }: Call<typeof listSnapshots>) {
    return this.snapshots.list(auth, query);
  }

  @Endpoint(getSnapshot)
  get({ auth, params }: Call<typeof getSnapshot>) {
    return this.snapshots.get(auth, params.number);
  }

  @Endpoint(diffBaseline)
  diff({ auth, query }: Call<typeof diffBaseline>) {
    return this.snapshots.diff(auth, query);
  }
}
