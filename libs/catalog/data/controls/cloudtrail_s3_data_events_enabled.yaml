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
