import {
  approveWaiver,
  getWaiver,
  getWaiverSettings,
  listWaivers,
  rejectWaiver,
  requestWaiver,
  revokeWaiver,
  updateWaiverSettings,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { WaiverSettingsService } from './waiver-settings.service';
import { WaiversService } from './waivers.service';

@Controller()
export class WaiversController {
  constructor(
    private readonly waivers: WaiversService,
    private readonly settings: WaiverSettingsService,
  ) {}

  @Endpoint(listWaivers)
  list({ auth, query }: Call<typeof listWaivers>) {
    return this.waivers.list(auth, query);
  }

  @Endpoint(getWaiver)
  get({ auth, params }: Call<typeof getWaiver>) {
    return this.waivers.get(auth, params.id);
  }

  @Endpoint(requestWaiver)
  request({ auth, body }: Call<typeof requestWaiver>) {
    return this.waivers.request(auth, body);
  }

  @Endpoint(approveWaiver)
  approve({ auth, params, body }: Call<typeof approveWaiver>) {
    return this.waivers.decide(auth, params.id, 'approve', body);
  }

  @Endpoint(rejectWaiver)
  reject({ auth, params, body }: Call<typeof rejectWaiver>) {
    return this.waivers.decide(auth, params.id, 'reject', body);
  }

  @Endpoint(revokeWaiver)
  revoke({ auth, params, body }: Call<typeof revokeWaiver>) {
    return this.waivers.decide(auth, params.id, 'revoke', body);
  }

  @Endpoint(getWaiverSettings)
  getSettings({ auth }: Call<typeof getWaiverSettings>) {
    return this.settings.get(auth);
  }

  @Endpoint(updateWaiverSettings)
  updateSettings({ auth, body }: Call<typeof updateWaiverSettings>) {
    return this.settings.update(auth, body);
  }
}
