id: vpc_security_group_remote_administration_ipv4
title: Remote administration is not open to the IPv4 internet
description: Covers ports 22 and 3389.
problem: a rule opens SSH or RDP to the IPv4 internet
fix: Limit the rule to known address ranges or security groups.
severity: high
checks:
  - resource: [aws_security_group, aws_default_security_group]
    require:
      {
        every: ingress,
        has:
          {
            not:
              {
                all:
                  [
                    { path: cidr_blocks, public_range: true },
                    {
                      any:
                        [
                          { path: protocol, matches: '(?i)^(-1|all)$' },
                          {
                            all:
                              [
                                { path: protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                                { path: from_port, to: to_port, covers: [22, 3389] },
                              ],
                          },
                        ],
                    },
                  ],
              },
          },
      }
    pass:
      [
        { ingress: { protocol: tcp, from_port: 3389, to_port: 3389, cidr_blocks: ['10.0.0.0/8'] } },
        { ingress: { protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] } },
      ]
    fail:
      [
        { ingress: { protocol: tcp, from_port: 3389, to_port: 3389, cidr_blocks: ['0.0.0.0/0'] } },
        { ingress: { protocol: '-1', from_port: 0, to_port: 0, cidr_blocks: ['0.0.0.0/0'] } },
        {
          ingress:
            { protocol: tcp, from_port: 3389, to_port: 3389, cidr_blocks: ['0.0.0.0/1', '128.0.0.0/1'] },
        },
      ]
  - resource: [aws_security_group_rule]
    require:
      {
        not:
          {
            all:
              [
                { path: type, is: ingress },
                { path: cidr_blocks, public_range: true },
                {
                  any:
                    [
                      { path: protocol, matches: '(?i)^(-1|all)$' },
                      {
                        all:
                          [
                            { path: protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                            { path: from_port, to: to_port, covers: [22, 3389] },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { type: ingress, protocol: tcp, from_port: 3389, to_port: 3389, cidr_blocks: ['10.0.0.0/8'] },
        { type: ingress, protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] },
      ]
    fail:
      [
        { type: ingress, protocol: tcp, from_port: 3389, to_port: 3389, cidr_blocks: ['0.0.0.0/0'] },
        { type: ingress, protocol: '-1', from_port: 0, to_port: 0, cidr_blocks: ['0.0.0.0/0'] },
      ]
  - resource: [aws_vpc_security_group_ingress_rule]
    require:
      {
        not:
          {
            all:
              [
                { path: cidr_ipv4, public_range: true },
                {
                  any:
                    [
                      { path: ip_protocol, matches: '(?i)^(-1|all)$' },
                      {
                        all:
                          [
                            { path: ip_protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                            { path: from_port, to: to_port, covers: [22, 3389] },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { ip_protocol: tcp, from_port: 3389, to_port: 3389, cidr_ipv4: '10.0.0.0/8' },
        { ip_protocol: tcp, from_port: 443, to_port: 443, cidr_ipv4: '0.0.0.0/0' },
      ]
    fail:
      [
        { ip_protocol: tcp, from_port: 3389, to_port: 3389, cidr_ipv4: '0.0.0.0/0' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv4: '0.0.0.0/0' },
      ]
replaces:
  aws_security_group_rule: [cidr_blocks, protocol, from_port, to_port]
instead: Add the narrower rule first, and then remove this one. Replacing a rule loses no data, but stops its traffic for a moment.
no_remedy: Narrowing the rule cuts off traffic, and only its owner knows the rightful sources.
