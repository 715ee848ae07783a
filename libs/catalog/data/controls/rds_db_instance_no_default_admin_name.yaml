id: rds_db_instance_no_default_admin_name
title: RDS instances rename the administrator
description: Password guessing starts with the default names.
problem: the database's administrator has a default name
fix: Choose a `username` other than "admin" or "postgres".
severity: medium
checks:
  - resource: [aws_db_instance]
    require: { not: { path: username, in: [admin, postgres] } }
    pass: { username: shop_owner }
    fail: { username: admin }
replaces:
  aws_db_instance: [username]
instead: Copy the data into a new database that has another admin name, since a snapshot keeps the old one.
no_remedy: Clients sign in with the present name.
