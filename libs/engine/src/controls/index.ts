export { checkedPaths } from './checked-paths';
export type { Condition } from './condition';
export {
  controlCheckSchema,
  controlDefinitionSchema,
  controlResourceTypes,
  type ControlDefinition,
} from './control-definition';
