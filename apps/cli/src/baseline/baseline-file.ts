import { type BaselineConfig, baselineConfigSchema } from '@forkless/model';
import { type ConfigFile, readConfigFile } from '../files/config-file';

export const readBaselineFile = (file: string): ConfigFile<BaselineConfig> =>
  readConfigFile(file, {
    noun: 'Baseline',
    schema: baselineConfigSchema,
    whenEmpty: '`forkless baseline pull` writes one; an empty one is "rules: []".',
  });
