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
replaces:
  aws_efs_access_point: [posix_user]
instead: Create a second access point with the setting, and move the clients to it. The data is not touched.
no_remedy: Clients would lose access to files that they use now.
