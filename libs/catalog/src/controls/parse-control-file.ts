import {
  controlCheckSchema,
  type ControlDefinition,
  controlDefinitionSchema,
  controlProblems,
  sizeProblem,
} from '@forkless/engine';
import { z } from 'zod';
import { parseDefinition } from '../rules/parse-definition';
import { casesSchema } from './control-file';
import { controlSchemas } from './control-schemas';
import { replacingEdits } from './replacing-edits';

const MAX_VALUES = 3000;
const { shape } = controlDefinitionSchema;

const check = controlCheckSchema
  .extend({
    resource: controlCheckSchema.shape.resource.max(20),
    pass: casesSchema.optional(),
    fail: casesSchema.optional(),
    unfixed: casesSchema.optional(),
  })
  .transform(({ pass, fail, unfixed, ...definition }) => definition);

/** The built-in format, with limits, and with its cases optional. */
const fields = controlDefinitionSchema.extend({
  id: shape.id.max(100).refine((id) => !(id in {}), 'This id is reserved. Choose another.'),
  title: shape.title.max(200),
  description: shape.description.max(8000),
  problem: shape.problem.max(1000),
  fix: shape.fix.max(1000),
  checks: z.array(check).min(1).max(20),
});

const schema = z
  .unknown()
  .superRefine((input, context) => {
    const tooLarge = sizeProblem(input, MAX_VALUES);
    if (tooLarge) context.addIssue(tooLarge);
  })
  .pipe(fields)
  .superRefine(
    (control, context) => {
      for (const { path, message } of [
        ...controlProblems(control, controlSchemas()),
        ...replacingEdits(control),
      ])
        context.addIssue({ code: 'custom', path: [...path], message });
    },
    { when: ({ issues }) => issues.length === 0 },
  );

/** A control that a user wrote. */
export const parseControlFile = (text: string, fileName?: string): ControlDefinition =>
  parseDefinition({ noun: 'control', fields: 'id, title, checks and more', schema }, text, fileName);
