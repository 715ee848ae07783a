import { Anchor, Text } from '@mantine/core';
import { SUGGESTIONS } from '../preview/module-picker';
import { Rows, Section } from '../ui/page';
import { Hint } from '../ui/text';

const EXAMPLES = [
  {
    title: "Let Terraform set an EKS node group's size",
    state: {
      module: 'terraform-aws-modules/eks/aws',
      rules: 'eks_node_group_set_desired_size',
      framework: '',
    },
  },
  {
    title: 'Keep a table from being destroyed',
    state: {
      module: 'terraform-aws-modules/dynamodb-table/aws',
      rules: 'lifecycle_prevent_destroy_data',
      framework: '',
    },
  },
  {
    title: "Check a bucket against SOC 2's controls at plan",
    state: { module: 'terraform-aws-modules/s3-bucket/aws', rules: '', framework: 'soc2' },
  },
];

function Choice({ title, onClick }: { title: string; onClick: () => void }) {
  return (
    <Anchor component="button" type="button" ta="left" onClick={onClick}>
      <Text span size="sm" fw={500}>
        {title}
      </Text>
    </Anchor>
  );
}

/** For a viewer who has chosen what to try, and lacks only a module. */
export function ExampleModules({
  onChoose,
}: {
  onChoose: (choice: { module: string; version: string }) => void;
}) {
  return (
    <Section title="Choose a module, or try it on one of these">
      <Rows>
        {SUGGESTIONS.map((module) => (
          <div key={module}>
            <Choice title={module} onClick={() => onChoose({ module, version: '' })} />
          </div>
        ))}
      </Rows>
    </Section>
  );
}

export function Examples({ onChoose }: { onChoose: (state: (typeof EXAMPLES)[number]['state']) => void }) {
  return (
    <Section title="Choose a module, or start from an example">
      <Rows>
        {EXAMPLES.map(({ title, state }) => (
          <div key={title}>
            <Choice title={title} onClick={() => onChoose(state)} />
            <Hint>
              {state.module} with {state.rules || state.framework}
            </Hint>
          </div>
        ))}
      </Rows>
    </Section>
  );
}
