id: redshift_cluster_no_default_admin_name
title: Redshift clusters rename the administrator
description: Password guessing starts with the default name.
problem: the cluster's administrator has the default name
fix: Choose a `master_username` other than "awsuser".
severity: medium
checks:
  - resource: [aws_redshift_cluster]
    require: { not: { path: master_username, is: awsuser } }
    pass: { master_username: warehouse_owner }
    fail: { master_username: awsuser }
replaces:
  aws_redshift_cluster: [master_username]
instead: Copy the data into a new database that has another admin name, since a snapshot keeps the old one.
no_remedy: Clients sign in with the present name.
