id: cloudtrail_s3_data_events_enabled
title: Trails record S3 object events
description: Management events do not show who read or wrote an object.
problem: the trail records no S3 data events
fix: Add an event selector for "AWS::S3::Object".
severity: medium
checks:
  - resource: [aws_cloudtrail]
    require:
      {
        any:
          [
            { path: event_selector.data_resource.type, is: 'AWS::S3::Object' },
            { path: advanced_event_selector.field_selector.equals, includes: 'AWS::S3::Object' },
          ],
      }
    pass: { event_selector: { data_resource: { type: 'AWS::S3::Object', values: ['arn:aws:s3'] } } }
    fail: {}
    unfixed:
      - { event_selector: { read_write_type: WriteOnly } }
      - { advanced_event_selector: { field_selector: { field: eventCategory, equals: [Management] } } }
remedy:
  summary: Records reads and writes of all S3 objects, beside the management events. A trail that has selectors of its own is only checked.
  cost: CloudTrail charges for each data event, which adds up on a busy bucket.
  params:
    partition: { type: string, description: The account's AWS partition., default: aws }
  edits:
    - set_block:
        path: event_selector
        values:
          data_resource.type: '"AWS::S3::Object"'
          data_resource.values: '[format("arn:%s:s3", {{ params.partition }})]'
      where: { not: { any: [{ some: event_selector }, { some: advanced_event_selector }] } }
