# The subjects' own examples that the part `compare` plans. None has a data source that calls a host other than AWS.
# `vars` and `var_file` give what an example requires. The client is Terraform unless one is named.
- { subject: terraform-aws-modules/s3-bucket/aws, dir: examples/complete }
- { subject: terraform-aws-modules/sqs/aws, dir: examples/complete, client: tofu }
- { subject: terraform-aws-modules/vpc/aws, dir: examples/flow-log }
- { subject: terraform-aws-modules/rds/aws, dir: examples/replica-postgres }
- { subject: terraform-aws-modules/ec2-instance/aws, dir: examples/complete }
- { subject: clouddrove/s3/aws, dir: _example/logging-encryption-s3 }
- { subject: cn-terraform/s3-static-website/aws, dir: examples/no-cert-no-hosted-zone }
- { subject: cn-terraform/ecs-alb/aws, dir: examples/complete }
- { subject: nozaq/remote-state-s3-backend/aws, dir: examples/simple }
- { subject: schubergphilis/mcaf-s3/aws, dir: examples/logging, client: tofu }
- { subject: terraform-aws-modules/alb/aws, dir: examples/complete-alb }
- { subject: terraform-aws-modules/eks/aws, dir: examples/eks-auto-mode }
- { subject: terraform-aws-modules/ecr/aws, dir: examples/complete }
- { subject: terraform-aws-modules/dynamodb-table/aws, dir: examples/autoscaling, client: tofu }
- { subject: terraform-aws-modules/sns/aws, dir: examples/complete }
- { subject: terraform-aws-modules/kms/aws, dir: examples/complete }
- { subject: terraform-aws-modules/iam/aws, dir: examples/iam-account, client: tofu }
- { subject: terraform-aws-modules/efs/aws, dir: examples/complete }
- { subject: terraform-aws-modules/security-group/aws, dir: examples/http }
- { subject: angelabad/msk-cluster/aws, dir: examples/complete }
- { subject: umotif-public/elasticache-redis/aws, dir: examples/redis-basic }
- { subject: geekcell/rds-aurora-cluster/aws, dir: examples/with-rds-proxy }
- { subject: rhythmictech/rds-postgres/aws, dir: examples/basic }
- { subject: lgallard/elasticsearch/aws, dir: examples/public, vars: { profile: default } }
- { subject: mineiros-io/s3-bucket/aws, dir: examples/secure-s3-bucket }
- subject: trussworks/cloudtrail/aws
  dir: examples/simple
  vars: { logs_bucket: logs, s3_key_prefix: trail, trail_name: trail, cloudwatch_log_group_name: trail }
- subject: trussworks/s3-private-bucket/aws
  dir: examples/simple-no-logging
  vars: { test_name: data }
- subject: trussworks/logs/aws
  dir: examples/simple
  client: tofu
  vars: { test_name: logs, region: us-west-2, force_destroy: true }
- subject: observeinc/kinesis-firehose/aws
  dir: examples/kinesis
  vars: { observe_collection_endpoint: 'https://collect.example', observe_token: 'made:up' }
- { subject: moritzzimmer/lambda/aws, dir: examples/with-event-source-mappings/kinesis }
- { subject: terraform-aws-modules/apigateway-v2/aws, dir: examples/websocket }
- { subject: terraform-aws-modules/secrets-manager/aws, dir: examples/complete }
- { subject: terraform-aws-modules/cloudwatch/aws, dir: examples/complete-log-metric-filter-and-alarm }
- { subject: terraform-aws-modules/cloudfront/aws, dir: examples/mtls }
- { subject: terraform-aws-modules/vpc/aws, dir: examples/network-acls, client: tofu }
- { subject: terraform-aws-modules/s3-bucket/aws, dir: examples/s3-replication }
- { subject: terraform-aws-modules/rds-aurora/aws, dir: examples/postgresql }
- { subject: terraform-aws-modules/autoscaling/aws, dir: examples/complete }
- { subject: terraform-aws-modules/security-group/aws, dir: examples/complete }
- { subject: cloudposse/elasticache-redis/aws, dir: examples/complete, var_file: fixtures.us-east-2.tfvars }
- { subject: clouddrove/s3/aws, dir: _example/website-s3 }
- { subject: schubergphilis/mcaf-s3/aws, dir: examples/replication }
- { subject: terraform-aws-modules/lambda/aws, dir: examples/async }
- { subject: terraform-aws-modules/iam/aws, dir: examples/iam-user }
- { subject: terraform-aws-modules/dynamodb-table/aws, dir: examples/global-tables }
- { subject: terraform-aws-modules/opensearch/aws, dir: examples/complete }
- { subject: schubergphilis/mcaf-aurora/aws, dir: examples/basic }
- { subject: clouddrove/s3/aws, dir: _example/default-s3 }
- { subject: umotif-public/elasticache-redis/aws, dir: examples/redis-clustered-mode, client: tofu }
- { subject: angelabad/msk-cluster/aws, dir: examples/simple }
