export { checkedPaths } from './checked-paths';
export { ignoresCheckedAttribute } from './ignored-attributes';
export type { Condition } from './condition';
export {
  controlCheckSchema,
  controlDefinitionSchema,
  controlResourceTypes,
  type ControlDefinition,
} from './control-definition';
