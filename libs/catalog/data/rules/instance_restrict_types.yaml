id: instance_restrict_types
aliases: [pofix/restrict_instance_types]
title: Restrict EC2 instance types
description: >-
  Fails the plan when an instance, a launch template or an EKS node group asks for a denied instance type.
  If `allow` is given, it decides alone, and every type must match it. In a pattern, `*` matches any
  characters.
caution: >-
  A type that is left unset passes. Types that an Auto Scaling group overrides, or that
  `instance_requirements` selects, are not seen.
params:
  deny:
    type: list(string)
    description: Patterns that no instance type may match.
    default: ['p3.*', 'p4*', 'x1*', 'x2*', 'u-*']
  allow:
    type: list(string)
    description: Patterns of which each instance type must match one. Replaces `deny`.
    default: []
edits:
  - match:
      resource: [aws_instance, aws_launch_template]
    unless: { param: allow }
    require:
      condition: |-
        alltrue([
          for instance_type in compact([{{ arg.instance_type }}]) : !anytrue([
            for pattern in {{ params.deny }} : can(regex("^\\Q${replace(pattern, "*", "\\E.*\\Q")}\\E$", instance_type))
          ])
        ])
      message: "Rule 'instance_restrict_types': the instance type must not match any of {{ params.deny }}."
  - match:
      resource: [aws_instance, aws_launch_template]
    when: { param: allow }
    require:
      condition: |-
        alltrue([
          for instance_type in compact([{{ arg.instance_type }}]) : anytrue([
            for pattern in {{ params.allow }} : can(regex("^\\Q${replace(pattern, "*", "\\E.*\\Q")}\\E$", instance_type))
          ])
        ])
      message: "Rule 'instance_restrict_types': the instance type must match one of {{ params.allow }}."
  - match: { resource: aws_eks_node_group }
    unless: { param: allow }
    require:
      condition: |-
        alltrue([
          for instance_type in coalesce({{ arg.instance_types }}, []) : !anytrue([
            for pattern in {{ params.deny }} : can(regex("^\\Q${replace(pattern, "*", "\\E.*\\Q")}\\E$", instance_type))
          ])
        ])
      message: "Rule 'instance_restrict_types': the instance types must not match any of {{ params.deny }}."
  - match: { resource: aws_eks_node_group }
    when: { param: allow }
    require:
      condition: |-
        alltrue([
          for instance_type in coalesce({{ arg.instance_types }}, []) : anytrue([
            for pattern in {{ params.allow }} : can(regex("^\\Q${replace(pattern, "*", "\\E.*\\Q")}\\E$", instance_type))
          ])
        ])
      message: "Rule 'instance_restrict_types': the instance types must match one of {{ params.allow }}."
example:
  hcl: |
    variable "instance_type" {
      default = "t3.micro"
    }

    resource "aws_instance" "this" {
      ami           = "ami-0a1b2c3d4e5f60718"
      instance_type = var.instance_type
    }
