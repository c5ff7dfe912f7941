variable "environment" {
  description = "Part of every name."
  type        = string
  default     = "practice"
}

variable "zones" {
  description = "One subnet is made in each."
  type        = list(string)
  default     = ["a", "b"]
}

locals {
  name = "larder-${var.environment}"
}
