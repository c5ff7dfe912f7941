resource "terraform_data" "db_subnet_group" {
  input = { subnet_ids = terraform_data.subnet[*].id }
}

resource "terraform_data" "db_firewall" {
  input = { vpc_id = terraform_data.vpc.id, port = 5432 }
}

resource "terraform_data" "db" {
  input = {
    name         = local.name
    subnet_group = terraform_data.db_subnet_group.id
    firewall     = terraform_data.db_firewall.id
  }
}

resource "terraform_data" "db_replica" {
  input = { source = terraform_data.db.id }
}
