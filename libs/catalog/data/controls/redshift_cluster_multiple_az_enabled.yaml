id: redshift_cluster_multiple_az_enabled
title: Redshift clusters span zones
description: The warehouse then keeps answering when a zone fails.
problem: the cluster runs in one availability zone
fix: Set `multi_az` to true.
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require: { path: multi_az, is: true }
    pass: { multi_az: true }
    fail: [{ multi_az: false }, {}]
