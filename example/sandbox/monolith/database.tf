resource "terraform_data" "db_subnet_group" {
  triggers_replace = { subnet_ids = terraform_data.subnet[*].id }
}

resource "terraform_data" "db_firewall" {
  input = { vpc_id = terraform_data.vpc.id, port = 5432 }
}

resource "terraform_data" "db" {
  input            = { name = local.name, firewall = terraform_data.db_firewall.id }
  triggers_replace = { subnet_group = terraform_data.db_subnet_group.id }
}

resource "terraform_data" "db_replica" {
  input = { source = terraform_data.db.id }
}
