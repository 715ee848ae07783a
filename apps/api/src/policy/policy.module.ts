import { Global, Module } from '@nestjs/common';
import { CheckPolicyController } from './check-policy.controller';
import { CheckPolicyService } from './check-policy.service';
import { EffectiveControlsController } from './effective-controls.controller';
import { EffectiveControlsService } from './effective-controls.service';
import { PolicyStore } from './policy.store';
import { ResolveCallsController } from './resolve-calls.controller';
import { ResolveCallsService } from './resolve-calls.service';

@Global()
@Module({
  controllers: [ResolveCallsController, EffectiveControlsController, CheckPolicyController],
  providers: [PolicyStore, ResolveCallsService, EffectiveControlsService, CheckPolicyService],
  exports: [PolicyStore],
})
export class PolicyModule {}
