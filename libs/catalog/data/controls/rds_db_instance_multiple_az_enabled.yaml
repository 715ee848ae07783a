id: rds_db_instance_multiple_az_enabled
title: RDS instances span availability zones
description: A standby in another zone takes over when the primary fails.
problem: the database runs in one availability zone
fix: Set `multi_az` to true.
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { path: multi_az, is: true }
    pass: { multi_az: true }
    fail: [{ multi_az: false }, {}]
