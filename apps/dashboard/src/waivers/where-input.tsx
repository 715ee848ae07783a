import { NativeSelect, TagsInput, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import { RESOURCE_CHOICES, type WhereFields } from './where';

interface WhereInputProps {
  choice: WhereFields['choice'];
  propsOf: UseFormReturnType<{ where: WhereFields }>['getInputProps'];
  /** The API's word on the condition as a whole. */
  error: ReactNode;
}

export function WhereInput({ choice, propsOf, error }: WhereInputProps) {
  return (
    <>
      <NativeSelect
        label="Resources"
        description="The control stays on for every other resource of these modules."
        data={RESOURCE_CHOICES}
        {...propsOf('where.choice')}
      />
      {choice === 'named' && (
        <>
          <TextInput
            required
            label="Argument"
            description="Of the resource, not of the module: bucket, identifier or tags.Name, for example."
            {...propsOf('where.path')}
          />
          <TagsInput withAsterisk label="Values" description="Enter adds one." {...propsOf('where.in')} />
        </>
      )}
      {choice === 'condition' && (
        <Textarea
          required
          label="Condition"
          description='As JSON, such as {"path": "bucket", "matches": "^logs-"}'
          classNames={{ input: 'mono' }}
          {...propsOf('where.json')}
          data-path="where"
          error={error}
        />
      )}
    </>
  );
}
