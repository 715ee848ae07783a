import { providerSchemas } from '@forkless/catalog';
import { patchPackage, type PackageFiles, type PatchResult, type RuleUse } from '@forkless/engine';

export type Texts = Readonly<Partial<Record<string, string>>>;

export function patchTexts(texts: Texts, rules: readonly RuleUse[]): PatchResult {
  const files = Object.entries(texts).map(
    ([path, text = '']) => [path, { content: Buffer.from(text), executable: false }] as const,
  );
  return patchPackage({ files: new Map(files), rules, schemas: providerSchemas() });
}

export function textsOf(files: PackageFiles): Record<string, string> {
  return Object.fromEntries([...files].map(([path, { content }]) => [path, Buffer.from(content).toString()]));
}
