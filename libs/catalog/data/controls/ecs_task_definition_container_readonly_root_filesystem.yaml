id: ecs_task_definition_container_readonly_root_filesystem
title: ECS containers have a read-only root
description: An intruder then cannot change the container's programs.
problem: a container can write to its root file system
fix: Set `readonlyRootFilesystem` to true on each container.
severity: medium
checks:
  - resource: [aws_ecs_task_definition]
    require: { every: container_definitions, json: '.', has: { path: readonlyRootFilesystem, is: true } }
    pass: { container_definitions: { $json: [{ name: app, image: app, readonlyRootFilesystem: true }] } }
    fail:
      [
        { container_definitions: { $json: [{ name: app, image: app, readonlyRootFilesystem: false }] } },
        { container_definitions: { $json: [{ name: app, image: app }] } },
      ]
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A container that writes to its file system would stop working.
