// `@forkless/engine/unfork`: from two versions of a package to the rule that makes one of the other.
export { type Derivation, deriveEdits, type Difference, INVALID_FORK, ruleOf } from './derive-edits';
export type { EditGroup } from './edit-group';
export { plainText } from '../module/file-content';
export { mayShareWork } from './shared-work';
export { isAside } from './what-counts';
