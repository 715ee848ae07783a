import { Global, Module } from '@nestjs/common';
import { PolicyStore } from './policy.store';
import { ResolveCallsController } from './resolve-calls.controller';

@Global()
@Module({ controllers: [ResolveCallsController], providers: [PolicyStore], exports: [PolicyStore] })
export class PolicyModule {}
