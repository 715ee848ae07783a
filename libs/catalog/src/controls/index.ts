export { builtInControls, COMPILED_CONTROLS } from './built-in-controls';
export { builtInFrameworks, type Framework } from './built-in-frameworks';
export {
  blockLines,
  caseResources,
  isBody,
  nestedBodies,
  resourceHcl,
  valueHcl,
  type CaseStyle,
} from './case-hcl';
export { controlExample, type ControlExample } from './control-example';
export { parseControlFile } from './parse-control-file';
export { readControlFiles, withoutCases, type CaseBody, type ControlFile } from './control-file';
export { controlSummary } from './control-summary';
