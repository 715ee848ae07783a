id: ecs_task_definition_container_non_privileged
title: ECS containers are not privileged
description: A privileged container is root on its host.
problem: a container is privileged
fix: Set `privileged` to false on each container.
severity: high
checks:
  - resource: [aws_ecs_task_definition]
    require: { every: container_definitions, json: '.', has: { path: privileged, is: false } }
    pass:
      [
        { container_definitions: { $json: [{ name: app, image: app, privileged: false }] } },
        { container_definitions: { $json: [{ name: app, image: app }] } },
      ]
    fail: { container_definitions: { $json: [{ name: app, image: app, privileged: true }] } }
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A container that needs these rights would stop working.
