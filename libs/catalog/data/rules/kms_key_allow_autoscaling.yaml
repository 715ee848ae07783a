id: kms_key_allow_autoscaling
title: Let Auto Scaling launch instances with volumes encrypted by the key
description: >-
  Adds a grant for the Auto Scaling service-linked role to each symmetric KMS key. Without access to the
  key, instances whose EBS volumes it encrypts are terminated as they start. The key's policy stays as it
  is.
caution: >-
  The role must already exist in the key's account, and whoever applies needs `kms:CreateGrant` on the key.
  Every symmetric key in the module gets the grant, so apply the rule to the call that makes the volume key.
edits:
  # EBS takes symmetric keys only, and KMS refuses these operations on any other kind.
  - match: { resource: aws_kms_key }
    unless: { has: [count, for_each] }
    add_block:
      hcl: |
        resource "aws_kms_grant" "{{ block.name }}_autoscaling" {
          count = {{ block.address }}.customer_master_key_spec == "SYMMETRIC_DEFAULT" ? 1 : 0

          name     = "autoscaling"
          provider = {{ arg.provider }}
          region   = {{ arg.region }}
          key_id   = {{ block.instance }}.arn

          grantee_principal = format(
            "arn:%s:iam::%s:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling",
            split(":", {{ block.instance }}.arn)[1],
            split(":", {{ block.instance }}.arn)[4],
          )

          operations = [
            "CreateGrant", "Decrypt", "DescribeKey", "Encrypt", "GenerateDataKey",
            "GenerateDataKeyWithoutPlaintext", "ReEncryptFrom", "ReEncryptTo",
          ]
        }
  - match: { resource: aws_kms_key }
    when: { has: count }
    add_block:
      hcl: |
        resource "aws_kms_grant" "{{ block.name }}_autoscaling" {
          count = contains({{ block.address }}[*].customer_master_key_spec, "SYMMETRIC_DEFAULT") ? length({{ block.address }}) : 0

          name     = "autoscaling"
          provider = {{ arg.provider }}
          region   = {{ arg.region }}
          key_id   = {{ block.instance }}.arn

          grantee_principal = format(
            "arn:%s:iam::%s:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling",
            split(":", {{ block.instance }}.arn)[1],
            split(":", {{ block.instance }}.arn)[4],
          )

          operations = [
            "CreateGrant", "Decrypt", "DescribeKey", "Encrypt", "GenerateDataKey",
            "GenerateDataKeyWithoutPlaintext", "ReEncryptFrom", "ReEncryptTo",
          ]
        }
  - match: { resource: aws_kms_key }
    when: { has: for_each }
    add_block:
      hcl: |
        resource "aws_kms_grant" "{{ block.name }}_autoscaling" {
          for_each = {
            for name, value in {{ arg.for_each }} : name => value
            if {{ block.address }}[name].customer_master_key_spec == "SYMMETRIC_DEFAULT"
          }

          name     = "autoscaling"
          provider = {{ arg.provider }}
          region   = {{ arg.region }}
          key_id   = {{ block.instance }}.arn

          grantee_principal = format(
            "arn:%s:iam::%s:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling",
            split(":", {{ block.instance }}.arn)[1],
            split(":", {{ block.instance }}.arn)[4],
          )

          operations = [
            "CreateGrant", "Decrypt", "DescribeKey", "Encrypt", "GenerateDataKey",
            "GenerateDataKeyWithoutPlaintext", "ReEncryptFrom", "ReEncryptTo",
          ]
        }
example:
  hcl: |
    resource "aws_kms_key" "this" {
      description         = "Encrypts node volumes"
      enable_key_rotation = true
    }
