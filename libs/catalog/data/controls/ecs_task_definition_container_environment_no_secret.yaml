id: ecs_task_definition_container_environment_no_secret
title: ECS containers hold no credentials in plain variables
description: Anyone who can describe the task definition can read its environment.
problem: a container has AWS credentials in its environment
fix: Use a task role, or pass the value through `secrets`.
severity: high
checks:
  - resource: [aws_ecs_task_definition]
    require:
      {
        every: container_definitions,
        json: '.',
        has:
          {
            every: environment,
            has:
              { not: { path: name, in: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, ECS_ENGINE_AUTH_DATA] } },
          },
      }
    pass:
      [
        {
          container_definitions:
            { $json: [{ name: app, image: app, environment: [{ name: STAGE, value: prod }] }] },
        },
        { container_definitions: { $json: [{ name: app, image: app }] } },
      ]
    fail:
      {
        container_definitions:
          {
            $json:
              [{ name: app, image: app, environment: [{ name: AWS_SECRET_ACCESS_KEY, value: example }] }],
          },
      }
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: The container would lose the credentials that it uses.
