import { Global, Module } from '@nestjs/common';
import { EffectiveControlsController } from './effective-controls.controller';
import { PolicyStore } from './policy.store';
import { ResolveCallsController } from './resolve-calls.controller';
import { ResolveCallsService } from './resolve-calls.service';

@Global()
@Module({
  controllers: [ResolveCallsController, EffectiveControlsController],
  providers: [PolicyStore, ResolveCallsService],
  exports: [PolicyStore],
})
export class PolicyModule {}
