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
no_remedy: AWS refuses it unless the node type, the cluster's size and its subnets all allow it, and the module does not show the subnets' zones.
