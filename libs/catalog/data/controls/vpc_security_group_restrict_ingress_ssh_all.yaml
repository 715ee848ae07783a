id: vpc_security_group_restrict_ingress_ssh_all
title: SSH is not open to the internet
description: An open SSH port is under password guessing within minutes.
problem: a rule opens port 22 to the internet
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
                    {
                      any:
                        [
                          { path: cidr_blocks, includes: 0.0.0.0/0 },
                          { path: ipv6_cidr_blocks, includes_match: '/0$' },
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
                                { path: from_port, to: to_port, covers: [22] },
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
        { ingress: { protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['10.0.0.0/8'] } },
        { ingress: { protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] } },
      ]
    fail:
      [
        { ingress: { protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['0.0.0.0/0'] } },
        { ingress: { protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] } },
        { ingress: { protocol: ALL, from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::0/0'] } },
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
                      { path: cidr_blocks, includes: 0.0.0.0/0 },
                      { path: ipv6_cidr_blocks, includes_match: '/0$' },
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
                            { path: from_port, to: to_port, covers: [22] },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { type: ingress, protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['10.0.0.0/8'] },
        { type: ingress, protocol: tcp, from_port: 443, to_port: 443, cidr_blocks: ['0.0.0.0/0'] },
      ]
    fail:
      [
        { type: ingress, protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['0.0.0.0/0'] },
        { type: ingress, protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] },
      ]
  - resource: [aws_vpc_security_group_ingress_rule]
    require:
      {
        not:
          {
            all:
              [
                { any: [{ path: cidr_ipv4, is: 0.0.0.0/0 }, { path: cidr_ipv6, matches: '/0$' }] },
                {
                  any:
                    [
                      { path: ip_protocol, matches: '(?i)^(-1|all)$' },
                      {
                        all:
                          [
                            { path: ip_protocol, matches: '(?i)^(tcp|udp|6|17)$' },
                            { path: from_port, to: to_port, covers: [22] },
                          ],
                      },
                    ],
                },
              ],
          },
      }
    pass:
      [
        { ip_protocol: tcp, from_port: 22, to_port: 22, cidr_ipv4: '10.0.0.0/8' },
        { ip_protocol: tcp, from_port: 443, to_port: 443, cidr_ipv4: '0.0.0.0/0' },
      ]
    fail:
      [
        { ip_protocol: tcp, from_port: 22, to_port: 22, cidr_ipv4: '0.0.0.0/0' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv6: '::/0' },
      ]
