variable "name" {
  description = "Whom to greet."
  type        = string
  default     = "world"
}

resource "terraform_data" "greeting" {
  input = "Hello, ${var.name}!"

  provisioner "local-exec" {
    command = "echo This module runs a command on your machine."
  }
}

output "greeting" {
  description = "The greeting."
  value       = terraform_data.greeting.output
}
