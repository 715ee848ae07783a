export { type Place, PlanAdvisor, type ResourceAdvice } from './advice/plan-advisor';
export {
  PlanError,
  type Incompleteness,
  type Judgement,
  type ModuleCall,
  type ModuleReader,
  type ModuleSource,
  type Plan,
  type PlannedResource,
} from './plan';
export { PlanJudge } from './plan-judge';
export { readPlan } from './read/read-plan';
