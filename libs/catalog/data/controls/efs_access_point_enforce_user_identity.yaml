id: efs_access_point_enforce_user_identity
title: EFS access points set the user
description: The access point's user replaces whatever the NFS client claims.
problem: the access point lets clients choose their user
fix: Give the access point a `posix_user`.
severity: medium
checks:
  - resource: [aws_efs_access_point]
    require: { some: posix_user }
    pass: { posix_user: { uid: 1000, gid: 1000 } }
    fail: {}
