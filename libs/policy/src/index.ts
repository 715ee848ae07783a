export { allowedRanges, allowedVersions, whyHidden } from './allowed-modules';
export {
  type CallerParameters,
  callerRequest,
  formatParameters,
  idList,
  parseParameters,
} from './caller-parameters';
export { baselineWarnings, checkBaseline } from './check-baseline';
export { checkRuleset } from './check-entries';
export { fixEffects } from './controls/fix-effects';
export { resolveControls } from './controls/resolve-controls';
export { controlIn } from './controls/settle';
export { waivedFixWarning } from './controls/waived-fix';
export { diffBaselines } from './diff-baselines';
export { freezeDraft } from './freeze';
export { isHostUsable, REGISTRY_LABEL, resolveHost } from './hosts';
export { enforcedLibrary, findRule, findTarget, unknownTarget, withOwnControls } from './library';
export type * from './model';
export { quoted, unknownName } from './nearest';
export { NO_MODULE, resolvePlanPolicy } from './plan-policy';
export { PolicyRefusal } from './refusal';
export { resolvePolicy } from './resolve-policy';
export { otherVersions, reaches, rulesOut } from './rule-scope';
export { rulesetHash } from './ruleset-hash';
export { selectsTeam, teamGlobsIn } from './teams';
