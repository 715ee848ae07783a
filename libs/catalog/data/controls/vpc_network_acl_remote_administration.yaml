id: vpc_network_acl_remote_administration
title: Network ACLs do not admit remote administration from anywhere
description: Each allow rule is judged alone, whatever deny rules come before it.
problem: a network ACL rule admits SSH or RDP from the internet
fix: Allow port ranges that leave out 22 and 3389, or limit the rule's source.
severity: medium
checks:
  - resource: [aws_network_acl_rule]
    require:
      {
        not:
          {
            all:
              [
                { path: egress, is: false },
                { path: rule_action, matches: '(?i)allow' },
                {
                  any:
                    [{ path: cidr_block, public_range: true }, { path: ipv6_cidr_block, public_range: true }],
                },
                {
                  any:
                    [
                      { path: protocol, matches: '(?i)^(-1|all)$' },
                      { path: from_port, to: to_port, covers: [22, 3389] },
                    ],
                },
              ],
          },
      }
    pass: { rule_action: allow, protocol: tcp, from_port: 443, to_port: 443, cidr_block: '0.0.0.0/0' }
    fail:
      [
        { rule_action: allow, protocol: '-1', cidr_block: '0.0.0.0/0' },
        { rule_action: allow, protocol: '-1', cidr_block: '128.0.0.0/1' },
      ]
  - resource: [aws_network_acl, aws_default_network_acl]
    require:
      {
        not:
          {
            some: ingress,
            has:
              {
                all:
                  [
                    { path: action, matches: '(?i)allow' },
                    {
                      any:
                        [
                          { path: cidr_block, public_range: true },
                          { path: ipv6_cidr_block, public_range: true },
                        ],
                    },
                    {
                      any:
                        [
                          { path: protocol, matches: '(?i)^(-1|all)$' },
                          { path: from_port, to: to_port, covers: [22, 3389] },
                        ],
                    },
                  ],
              },
          },
      }
    pass: {}
    fail:
      [
        {
          ingress:
            {
              rule_no: 100,
              action: allow,
              protocol: tcp,
              from_port: 22,
              to_port: 22,
              cidr_block: '0.0.0.0/0',
            },
        },
        {
          ingress:
            {
              rule_no: 100,
              action: allow,
              protocol: tcp,
              from_port: 22,
              to_port: 22,
              cidr_block: '128.0.0.0/1',
            },
        },
      ]
replaces:
  aws_network_acl_rule: [cidr_block, protocol, from_port, to_port]
instead: Add the narrower rule first, and then remove this one. Replacing a rule loses no data, but stops its traffic for a moment.
no_remedy: Narrowing the rule cuts off traffic, and only its owner knows the rightful sources.
