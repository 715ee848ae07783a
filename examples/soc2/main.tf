terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

module "documents" {
  source  = "soc2.forkless.localhost/terraform-aws-modules/s3-bucket/aws"
  version = "~> 5.15"

  bucket = "${var.name}-documents"

  # Each of these answers a control. Take one out, and the plan names it.
  attach_deny_insecure_transport_policy = true
  object_lock_enabled                   = true
  versioning                            = { enabled = true }
  logging                               = { target_bucket = var.log_bucket, target_prefix = "documents/" }

  server_side_encryption_configuration = {
    rule = { apply_server_side_encryption_by_default = { sse_algorithm = "aws:kms" } }
  }

  lifecycle_rule = [
    { id = "old-versions", enabled = true, filter = {}, noncurrent_version_expiration = { days = 365 } },
  ]

  replication_configuration = {
    role = var.replication_role_arn
    rule = { id = "all", status = "Enabled", destination = { bucket = var.replica_bucket_arn } }
  }
}

module "database" {
  source  = "soc2.forkless.localhost/terraform-aws-modules/rds/aws"
  version = "~> 7.2"

  identifier           = var.name
  engine               = "postgres"
  family               = "postgres17"
  instance_class       = "db.t4g.small"
  allocated_storage    = 20
  username             = "app_owner"
  db_subnet_group_name = var.db_subnet_group

  # And so does each of these.
  backup_retention_period             = 14
  deletion_protection                 = true
  enabled_cloudwatch_logs_exports     = ["postgresql"]
  iam_database_authentication_enabled = true
}
