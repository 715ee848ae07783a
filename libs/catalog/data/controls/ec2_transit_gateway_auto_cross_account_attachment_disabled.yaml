id: ec2_transit_gateway_auto_cross_account_attachment_disabled
title: Transit gateways review attachments
description: Otherwise any account that it is shared with can join your network unseen.
problem: the transit gateway accepts attachments from other accounts by itself
fix: Set `auto_accept_shared_attachments` to "disable".
severity: high
checks:
  - resource: [aws_ec2_transit_gateway]
    require: { path: auto_accept_shared_attachments, is: disable, default: disable }
    pass: [{ auto_accept_shared_attachments: disable }, {}]
    fail: { auto_accept_shared_attachments: enable }
no_remedy: Other accounts' new attachments would carry no traffic until someone accepts them.
