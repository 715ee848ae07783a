import type { Logger, Settings } from '@forkless/settings';
import { type DynamicModule, Module } from '@nestjs/common';
import { CoreModule } from './core/core.module';
import { HealthModule } from './health/health.module';
import { RegistryFeaturesModule } from './registry-features.module';

@Module({ imports: [HealthModule, RegistryFeaturesModule] })
export class AppModule {
  static with(settings: Settings, logger: Logger): DynamicModule {
    return { module: AppModule, imports: [CoreModule.with(settings, logger)] };
  }
}
