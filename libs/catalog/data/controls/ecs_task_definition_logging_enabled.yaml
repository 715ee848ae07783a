id: ecs_task_definition_logging_enabled
title: ECS containers send logs
description: A container's output is otherwise lost when its task stops.
problem: a container has no log driver
fix: Give each container a `logConfiguration`.
severity: medium
checks:
  - resource: [aws_ecs_task_definition]
    require: { every: container_definitions, json: '.', has: { path: logConfiguration.logDriver, set: true } }
    pass:
      {
        container_definitions:
          { $json: [{ name: app, image: app, logConfiguration: { logDriver: awslogs } }] },
      }
    fail: { container_definitions: { $json: [{ name: app, image: app }] } }
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A task whose role or network cannot reach the log service does not start.
