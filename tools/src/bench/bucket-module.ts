const code = `variable "bucket" {
  type = object({
    name          = string
    object_lock   = optional(bool, false)
    versioning    = optional(bool, false)
    block_public  = optional(bool, false)
    algorithm     = optional(string, "AES256")
    log_buckets   = optional(set(string), [])
    replicas      = optional(set(string), [])
    expiry_days   = optional(map(number), {})
    deny_insecure = optional(bool, false)
  })
}

resource "aws_s3_bucket" "this" {
  bucket              = var.bucket.name
  object_lock_enabled = var.bucket.object_lock
}

resource "aws_s3_bucket_versioning" "this" {
  count  = var.bucket.versioning ? 1 : 0
  bucket = aws_s3_bucket.this.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_public_access_block" "this" {
  bucket                  = aws_s3_bucket.this.id
  block_public_acls       = var.bucket.block_public
  block_public_policy     = var.bucket.block_public
  ignore_public_acls      = var.bucket.block_public
  restrict_public_buckets = var.bucket.block_public
}

resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
  bucket = aws_s3_bucket.this.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = var.bucket.algorithm
    }
  }
}

resource "aws_s3_bucket_logging" "this" {
  for_each      = var.bucket.log_buckets
  bucket        = aws_s3_bucket.this.id
  target_bucket = each.value
  target_prefix = "\${var.bucket.name}/"
}

resource "aws_s3_bucket_replication_configuration" "this" {
  for_each = var.bucket.replicas
  bucket   = aws_s3_bucket.this.id
  role     = "arn:aws:iam::111122223333:role/replication"

  rule {
    status = "Enabled"

    destination {
      bucket = "arn:aws:s3:::\${each.value}"
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "this" {
  count  = length(var.bucket.expiry_days) > 0 ? 1 : 0
  bucket = aws_s3_bucket.this.id

  dynamic "rule" {
    for_each = var.bucket.expiry_days

    content {
      id     = rule.key
      status = "Enabled"

      filter {
        prefix = rule.key
      }

      expiration {
        days = rule.value
      }
    }
  }
}

resource "aws_s3_bucket_policy" "this" {
  count  = var.bucket.deny_insecure ? 1 : 0
  bucket = aws_s3_bucket.this.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Deny"
      Principal = "*"
      Action    = "s3:*"
      Resource  = [aws_s3_bucket.this.arn, "\${aws_s3_bucket.this.arn}/*"]
      Condition = { Bool = { "aws:SecureTransport" = "false" } }
    }]
  })
}
`;

const compliantCall = `bucket = {
  name          = "documents"
  object_lock   = true
  versioning    = true
  block_public  = true
  algorithm     = "aws:kms"
  log_buckets   = ["logs"]
  replicas      = ["replica"]
  expiry_days   = { old = 365 }
  deny_insecure = true
}`;

/** What the controls work on when the benchmark has no real modules. */
export const BUCKET = { module: 'acme/bucket/aws', version: '1.0.0', code, compliantCall };
