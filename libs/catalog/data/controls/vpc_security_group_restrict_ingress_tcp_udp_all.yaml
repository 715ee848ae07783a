id: vpc_security_group_restrict_ingress_tcp_udp_all
title: No rule opens every port to the internet
description: Such a rule exposes whatever happens to listen, now or later.
problem: a rule opens every TCP or UDP port to the internet
fix: Name the ports that the service needs, or limit the rule's sources.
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
                    {
                      any:
                        [
                          { path: cidr_blocks, public_range: true },
                          { path: ipv6_cidr_blocks, public_range: true },
                        ],
                    },
                    {
                      any:
                        [
                          { path: protocol, matches: '(?i)^(-1|all)$' },
                          {
                            all:
                              [
                                { path: protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                                { not: { path: from_port, at_least: 2 } },
                                { path: to_port, at_least: 65535 },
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
        { ingress: { protocol: tcp, from_port: 0, to_port: 65535, cidr_blocks: ['10.0.0.0/8'] } },
        { ingress: { protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] } },
      ]
    fail:
      [
        { ingress: { protocol: tcp, from_port: 0, to_port: 65535, cidr_blocks: ['0.0.0.0/0'] } },
        { ingress: { protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] } },
        {
          ingress: { protocol: tcp, from_port: 0, to_port: 65535, cidr_blocks: ['0.0.0.0/1', '128.0.0.0/1'] },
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
                {
                  any:
                    [
                      { path: cidr_blocks, public_range: true },
                      { path: ipv6_cidr_blocks, public_range: true },
                    ],
                },
                {
                  any:
                    [
                      { path: protocol, matches: '(?i)^(-1|all)$' },
                      {
                        all:
                          [
                            { path: protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                            { not: { path: from_port, at_least: 2 } },
                            { path: to_port, at_least: 65535 },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { type: ingress, protocol: tcp, from_port: 0, to_port: 65535, cidr_blocks: ['10.0.0.0/8'] },
        { type: ingress, protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] },
      ]
    fail:
      [
        { type: ingress, protocol: tcp, from_port: 0, to_port: 65535, cidr_blocks: ['0.0.0.0/0'] },
        { type: ingress, protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] },
      ]
  - resource: [aws_vpc_security_group_ingress_rule]
    require:
      {
        not:
          {
            all:
              [
                { any: [{ path: cidr_ipv4, public_range: true }, { path: cidr_ipv6, public_range: true }] },
                {
                  any:
                    [
                      { path: ip_protocol, matches: '(?i)^(-1|all)$' },
                      {
                        all:
                          [
                            { path: ip_protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                            { not: { path: from_port, at_least: 2 } },
                            { path: to_port, at_least: 65535 },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { ip_protocol: tcp, from_port: 0, to_port: 65535, cidr_ipv4: '10.0.0.0/8' },
        { ip_protocol: tcp, from_port: 443, to_port: 443, cidr_ipv4: '0.0.0.0/0' },
      ]
    fail:
      [
        { ip_protocol: tcp, from_port: 0, to_port: 65535, cidr_ipv4: '0.0.0.0/0' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv6: '::/0' },
      ]
replaces:
  aws_security_group_rule: [cidr_blocks, ipv6_cidr_blocks, protocol, from_port, to_port]
  aws_vpc_security_group_ingress_rule: [cidr_ipv4, cidr_ipv6]
instead: Add the narrower rule first, and then remove this one. Replacing a rule loses no data, but stops its traffic for a moment.
no_remedy: Narrowing the rule cuts off traffic, and only its owner knows the rightful sources.
