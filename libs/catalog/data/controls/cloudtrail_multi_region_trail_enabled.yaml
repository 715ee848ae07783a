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
    fail: [{ is_multi_region_trail: false }, {}]
