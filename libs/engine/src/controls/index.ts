export { checkedPaths } from './checked-paths';
export { ignoresCheckedAttribute } from './ignored-attributes';
export { conditionSchema, type Condition } from './condition';
export type { ControlMode, ControlSettings } from './control-settings';
export { controlParams } from './control-params';
export type { Remedy } from './remedy-definition';
export {
  controlCheckSchema,
  controlDefinitionSchema,
  controlResourceTypes,
  type ControlDefinition,
} from './control-definition';
export { conditionProblems, type FieldProblem } from './condition-problems';
export { asExemption } from './exemption';
export { whereProblem } from './where-problem';
