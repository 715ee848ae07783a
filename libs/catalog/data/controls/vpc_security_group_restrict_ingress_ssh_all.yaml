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
        {
          ingress:
            { protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['172.16.0.0/12', '203.0.113.0/24'] },
        },
        {
          ingress:
            { protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['fc00::/7', '2001:db8::/48'] },
        },
      ]
    fail:
      [
        { ingress: { protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['0.0.0.0/0'] } },
        { ingress: { protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] } },
        { ingress: { protocol: ALL, from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::0/0'] } },
        { ingress: { protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['0.0.0.0/1', '128.0.0.0/1'] } },
        { ingress: { protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['2000::/3'] } },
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
        {
          type: ingress,
          protocol: tcp,
          from_port: 22,
          to_port: 22,
          cidr_blocks: ['172.16.0.0/12', '203.0.113.0/24'],
        },
        {
          type: ingress,
          protocol: '-1',
          from_port: 0,
          to_port: 0,
          ipv6_cidr_blocks: ['fc00::/7', '2001:db8::/48'],
        },
      ]
    fail:
      [
        { type: ingress, protocol: tcp, from_port: 22, to_port: 22, cidr_blocks: ['0.0.0.0/0'] },
        { type: ingress, protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] },
        {
          type: ingress,
          protocol: tcp,
          from_port: 22,
          to_port: 22,
          cidr_blocks: ['0.0.0.0/1', '128.0.0.0/1'],
        },
        { type: ingress, protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['2000::/3'] },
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
        { ip_protocol: tcp, from_port: 22, to_port: 22, cidr_ipv4: '203.0.113.0/24' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv6: '2001:db8::/48' },
      ]
    fail:
      [
        { ip_protocol: tcp, from_port: 22, to_port: 22, cidr_ipv4: '0.0.0.0/0' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv6: '::/0' },
        { ip_protocol: tcp, from_port: 22, to_port: 22, cidr_ipv4: '128.0.0.0/1' },
        { ip_protocol: '-1', from_port: -1, to_port: -1, cidr_ipv6: '2000::/3' },
      ]
replaces:
  aws_security_group_rule: [cidr_blocks, ipv6_cidr_blocks, protocol, from_port, to_port]
  aws_vpc_security_group_ingress_rule: [cidr_ipv4, cidr_ipv6]
instead: Add the narrower rule first, and then remove this one. Replacing a rule loses no data, but stops its traffic for a moment.
no_remedy: Narrowing the rule cuts off traffic, and only its owner knows the rightful sources.
