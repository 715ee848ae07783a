id: lifecycle_replace_on_input
title: Replace resources when an input changes
description: >-
  Adds the optional input `replace_trigger`. Whenever its value changes, the resources of the given types
  are replaced: a `-replace` that can be reviewed and committed.
caution: >-
  The module gains one input and one `terraform_data` resource, which needs Terraform 1.4 or any OpenTofu.
  The input is added in the directory that holds the resource and is not passed down, so call a submodule
  directly to set its trigger.
params:
  types:
    type: list(resource_type)
    description: The resource types to replace, without wildcards.
edits:
  - match: { resource: ['{{ params.types }}'] }
    add_block:
      hcl: |
        variable "replace_trigger" {
          description = "Change this value to replace the resources that follow it."
          type        = any
          default     = null
        }

        resource "terraform_data" "replace_trigger" {
          input = var.replace_trigger
        }
  - match: { resource: ['{{ params.types }}'] }
    list_add: { path: lifecycle.replace_triggered_by, values: [terraform_data.replace_trigger] }
example:
  params: { types: [aws_instance] }
  hcl: |
    resource "aws_instance" "this" {
      ami           = "ami-0a1b2c3d4e5f60718"
      instance_type = "t3.micro"
    }
