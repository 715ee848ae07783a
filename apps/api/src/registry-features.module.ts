import { Module } from '@nestjs/common';
import { BaselinesModule } from './baselines/baselines.module';
import { CatalogModule } from './catalog/catalog.module';
import { ForksModule } from './forks/forks.module';
import { HostsModule } from './hosts/hosts.module';
import { OwnRulesModule } from './own-rules/own-rules.module';
import { PolicyModule } from './policy/policy.module';
import { PolicyPushModule } from './policy-push/policy-push.module';
import { PreviewsModule } from './previews/previews.module';
import { ProtocolModule } from './protocol/protocol.module';
import { PublishingModule } from './publishing/publishing.module';
import { RulesetsModule } from './rulesets/rulesets.module';
import { WaiversModule } from './waivers/waivers.module';

@Module({
  imports: [
    BaselinesModule,
    CatalogModule,
    ForksModule,
    HostsModule,
    OwnRulesModule,
    PolicyModule,
    PolicyPushModule,
    PreviewsModule,
    ProtocolModule,
    PublishingModule,
    RulesetsModule,
    WaiversModule,
  ],
})
export class RegistryFeaturesModule {}
