id: vpc_flow_logs_enabled
title: VPCs have flow logs
description: Flow logs are the record of which addresses talked to which.
problem: the module sees no flow log for the VPC
fix: Enable a flow log for the VPC.
severity: medium
checks:
  - resource: [aws_vpc]
    require: { companion: aws_flow_log, via: vpc_id }
    pass:
      {
        aws_flow_log:
          {
            vpc_id: $self.id,
            traffic_type: ALL,
            log_destination_type: s3,
            log_destination: 'arn:aws:s3:::logs',
          },
      }
    fail: {}
remedy:
  summary: Adds a flow log of all traffic, which goes to a bucket.
  cost: CloudWatch charges for delivering the logs, and S3 for storing them.
  params:
    log_bucket:
      type: string
      description: The name of a bucket whose policy lets `delivery.logs.amazonaws.com` write to it.
  edits:
    - add_block:
        hcl: |
          resource "aws_flow_log" "this" {
            vpc_id               = {{ block.instance }}.id
            traffic_type         = "ALL"
            log_destination_type = "s3"
            log_destination      = format("arn:%s:s3:::%s", split(":", {{ block.instance }}.arn)[1], {{ params.log_bucket }})
          }
