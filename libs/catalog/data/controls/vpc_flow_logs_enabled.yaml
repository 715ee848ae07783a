id: vpc_flow_logs_enabled
title: VPCs have flow logs
description: Flow logs are the record of which addresses talked to which.
problem: the VPC has no flow log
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
