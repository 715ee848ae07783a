id: cloudtrail_multi_region_trail_enabled
title: Trails cover every region
description: Activity in a region that you do not use is the kind most worth seeing.
problem: the trail covers one region
fix: Set `is_multi_region_trail` to true.
severity: high
checks:
  - resource: [aws_cloudtrail]
    require: { path: is_multi_region_trail, is: true }
    pass: { is_multi_region_trail: true }
    fail: [{ is_multi_region_trail: false }, {}, { include_global_service_events: false }]
remedy:
  summary: Makes the trail record all regions, and the global services too, as AWS then requires.
  cost: CloudTrail charges for management events that another trail already records, and S3 for the added logs.
  edits:
    - set: { path: is_multi_region_trail, value: true }
    - set:
        path: include_global_service_events
        value: true
        keep: { path: include_global_service_events, default: true, is: true }
