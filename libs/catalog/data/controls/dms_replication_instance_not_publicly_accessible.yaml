id: dms_replication_instance_not_publicly_accessible
title: DMS instances are not public
description: The DMS API makes an instance public unless told otherwise, so the argument must be set.
problem: the replication instance may get a public address
fix: Set `publicly_accessible` to false.
severity: critical
checks:
  - resource: [aws_dms_replication_instance]
    require: { path: publicly_accessible, is: false, default: true }
    pass: { publicly_accessible: false }
    fail: [{ publicly_accessible: true }, {}]
replaces:
  aws_dms_replication_instance: [publicly_accessible]
instead: Create a second, private instance, and move the tasks to it.
no_remedy: The instance may reach its source or target through its public address.
