variable "name" {
  description = "A prefix for the names of the bucket and the database."
  type        = string
}

variable "log_bucket" {
  description = "An existing bucket that receives access logs."
  type        = string
}

variable "replica_bucket_arn" {
  description = "An existing versioned bucket with Object Lock, in another region."
  type        = string
}

variable "replication_role_arn" {
  description = "A role that S3 assumes to copy objects to the replica."
  type        = string
}

variable "db_subnet_group" {
  description = "An existing DB subnet group of private subnets."
  type        = string
}
