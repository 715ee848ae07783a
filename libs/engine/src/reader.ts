// `@forkless/engine/reader`: for commands that read a configuration, and so need not load rules or controls.
export { isConfigFile, isOverrideFile } from './module/config-name';
export { type DeclaredCall, declaredCallsIn } from './module/declared-calls';
export { type CallEdit, editCalls } from './module/edit-calls';
export { type PathModuleUse, pathModuleUses } from './module/path-module-uses';
export { type WrittenCall, writtenCalls } from './module/written-calls';
export { matchesGlob } from './glob';
export { isExampleOrTest } from './package/directories';
export { leavesPackage, type MentionedPath, mentionedPaths } from './package/mentioned-paths';
