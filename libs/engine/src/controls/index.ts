export { checkedPaths } from './checked-paths';
export { ignoresCheckedAttribute } from './ignored-attributes';
export { conditionSchema, type Condition, type Grant } from './condition';
export type { ControlMode, ControlSettings } from './control-settings';
export { controlParams } from './control-params';
export type { Remedy } from './remedy-definition';
export {
  controlCheckSchema,
  controlDefinitionSchema,
  controlResourceTypes,
  type ControlDefinition,
} from './control-definition';
export { closestIssues } from './closest-issues';
export { conditionProblems, sizeProblem, type FieldProblem } from './condition-problems';
export { controlProblems } from './control-problems';
export { asExemption } from './exemption';
export { whereProblem } from './where-problem';
export { isListedIn, isNewOnly, remedyWrites } from './remedy-writes';
