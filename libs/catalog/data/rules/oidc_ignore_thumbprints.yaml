id: oidc_ignore_thumbprints
title: Ignore an OIDC provider's thumbprints
description: >-
  Ignores `thumbprint_list`. Modules often read it from the issuer's live certificate chain, so it changes
  with each renewal and with the network that the plan runs in.
caution: >-
  Where AWS relies on the thumbprint, as for an issuer with a private certificate authority, you must update
  it yourself when the certificate changes.
edits:
  - match: { resource: aws_iam_openid_connect_provider }
    list_add:
      path: lifecycle.ignore_changes
      values: [thumbprint_list]
example:
  hcl: |
    resource "aws_iam_openid_connect_provider" "this" {
      url             = "https://oidc.example.com"
      client_id_list  = ["sts.amazonaws.com"]
      thumbprint_list = ["0123456789abcdef0123456789abcdef01234567"]
    }
