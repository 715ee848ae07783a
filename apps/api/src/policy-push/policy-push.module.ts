import { Module } from '@nestjs/common';
import { PolicyPushController } from './policy-push.controller';
import { PolicyPushService } from './policy-push.service';

@Module({ controllers: [PolicyPushController], providers: [PolicyPushService] })
export class PolicyPushModule {}
