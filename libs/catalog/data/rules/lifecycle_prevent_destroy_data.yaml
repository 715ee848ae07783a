id: lifecycle_prevent_destroy_data
aliases: [pofix/prevent_destroy_data]
title: Protect data stores from being destroyed
description: >-
  Sets `prevent_destroy` on buckets, databases, tables, file systems, volumes, caches, search domains and
  Kafka clusters. A plan that would destroy or replace one of them fails.
caution: >-
  Deleting the module call deletes the protection with it, and the resources are then destroyed. Use the
  service's own deletion protection as well.
edits:
  - match:
      resource:
        - aws_s3_bucket
        - aws_s3_directory_bucket
        - aws_db_instance
        - aws_rds_cluster
        - aws_dynamodb_table
        - aws_efs_file_system
        - aws_ebs_volume
        - aws_redshift_cluster
        - aws_elasticache_replication_group
        - aws_opensearch_domain
        - aws_docdb_cluster
        - aws_neptune_cluster
        - aws_msk_cluster
        - google_sql_database_instance
        - google_storage_bucket
        - azurerm_storage_account
    set: { path: lifecycle.prevent_destroy, value: 'true' }
example:
  hcl: |
    resource "aws_s3_bucket" "this" {
      bucket = "invoices"
    }
