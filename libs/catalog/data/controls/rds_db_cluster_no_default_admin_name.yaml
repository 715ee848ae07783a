id: rds_db_cluster_no_default_admin_name
title: RDS clusters rename the administrator
description: Password guessing starts with the default names.
problem: the cluster's administrator has a default name
fix: Choose a `master_username` other than "admin" or "postgres".
severity: medium
checks:
  - resource: [aws_rds_cluster]
    require: { not: { path: master_username, in: [admin, postgres] } }
    pass: { master_username: shop_owner }
    fail: { master_username: postgres }
replaces:
  aws_rds_cluster: [master_username]
instead: Copy the data into a new database that has another admin name, since a snapshot keeps the old one.
no_remedy: Clients sign in with the present name.
