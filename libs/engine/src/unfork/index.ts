// `@forkless/engine/unfork`: from two versions of a package to the rule that makes one of the other.
export { type Derivation, deriveEdits } from './derive-edits';
export { type Difference, INVALID_FORK, ruleOf } from './deriver';
export type { EditGroup } from './edit-group';
export { plainText } from '../module/file-content';
export { editsInCommon } from './shared-work';
export { isAside } from './what-counts';
