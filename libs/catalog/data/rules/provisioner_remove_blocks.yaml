id: provisioner_remove_blocks
aliases: [pofix/no_provisioners]
title: Remove provisioners
description: >-
  Removes every `provisioner` and `connection` block, so that applying the module runs none of them on your
  runner or on the machines it creates.
caution: >-
  A module may need its provisioners: terraform-aws-modules/lambda builds its zip file in one. Programs that
  an `external` data source runs are not removed.
edits:
  - match: { resource: '*' }
    remove: { path: provisioner }
  - match: { resource: '*' }
    remove: { path: connection }
example:
  hcl: |
    resource "aws_instance" "this" {
      ami           = "ami-0a1b2c3d4e5f60718"
      instance_type = "t3.micro"

      connection {
        host = self.private_ip
      }

      provisioner "remote-exec" {
        inline = ["sudo ./bootstrap.sh"]
      }
    }
