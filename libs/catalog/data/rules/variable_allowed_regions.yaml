id: variable_allowed_regions
title: Restrict a module's region input
description: >-
  Adds a validation to every input named `region`: it must be null or one of the given regions.
caution: >-
  It does not see the region of the caller's provider, which is what counts when the input is null. Where
  the input defaults to an empty string, callers must set it, or the list must hold an empty string.
params:
  regions:
    type: list(string)
    description: The regions that are allowed.
edits:
  - match: { variable: region }
    require:
      condition: 'var.region == null ? true : contains({{ params.regions }}, var.region)'
      message: "Rule 'variable_allowed_regions': the region must be one of {{ params.regions }}."
example:
  params: { regions: [eu-west-1, eu-central-1] }
  hcl: |
    variable "region" {
      type    = string
      default = null
    }
