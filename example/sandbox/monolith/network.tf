resource "terraform_data" "vpc" {
  input            = { name = local.name }
  triggers_replace = { cidr_block = "10.20.0.0/16" }
}

resource "terraform_data" "subnet" {
  count = length(var.zones)

  triggers_replace = { vpc_id = terraform_data.vpc.id, zone = var.zones[count.index] }
}

resource "terraform_data" "gateway" {
  input = { vpc_id = terraform_data.vpc.id }
}

resource "terraform_data" "route_table" {
  input = { gateway_id = terraform_data.gateway.id, subnet_ids = terraform_data.subnet[*].id }
}
