id: rds_db_instance_encryption_at_rest_enabled
title: RDS instances encrypt their storage
description: Encrypted storage also covers the instance's logs, backups and snapshots.
problem: the database's storage is not encrypted
fix: Set `storage_encrypted` to true.
severity: high
checks:
  - resource: [aws_db_instance]
    require: { path: storage_encrypted, is: true }
    pass: { storage_encrypted: true }
    fail: [{ storage_encrypted: false }, {}]
    unfixed:
      - { replicate_source_db: primary }
      - { snapshot_identifier: nightly }
      - { instance_class: db.t2.micro }
replaces:
  aws_db_instance: [storage_encrypted]
instead: Copy a snapshot with encryption, restore the copy as a new database, move the clients to it, and then retire this one.
remedy:
  summary: Encrypts a new database. A replica or a restored database takes its encryption from its source, and is only checked. So are the oldest instance classes, which cannot encrypt.
  edits:
    - set: { path: storage_encrypted, value: true }
      where:
        not:
          any:
            - { path: replicate_source_db, set: true }
            - { path: snapshot_identifier, set: true }
            - { some: restore_to_point_in_time }
            - { path: instance_class, matches: '^db[.](m[12][.]|t[12][.]micro)' }
