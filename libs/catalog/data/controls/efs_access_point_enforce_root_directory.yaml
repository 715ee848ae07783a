id: efs_access_point_enforce_root_directory
title: EFS access points have a root directory
description: Clients of the access point then see only that directory.
problem: the access point exposes the whole file system
fix: Set the root directory's `path` to a subdirectory.
severity: medium
checks:
  - resource: [aws_efs_access_point]
    require: { not: { path: root_directory.path, is: /, default: / } }
    pass: { root_directory: { path: /app } }
    fail: [{ root_directory: { path: / } }, {}]
replaces:
  aws_efs_access_point: [root_directory.path]
instead: Create a second access point with the setting, and move the clients to it. The data is not touched.
no_remedy: Clients would lose access to files that they use now.
