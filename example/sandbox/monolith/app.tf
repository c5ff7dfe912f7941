resource "terraform_data" "app_cluster" {
  input = { name = local.name }
}

resource "terraform_data" "app_task" {
  input = { database = terraform_data.db.id, assets = terraform_data.assets_cdn.id }
}

resource "terraform_data" "app_balancer" {
  input = { subnet_ids = terraform_data.subnet[*].id }
}

resource "terraform_data" "app_service" {
  input = {
    cluster  = terraform_data.app_cluster.id
    task     = terraform_data.app_task.id
    balancer = terraform_data.app_balancer.id
  }
}

output "service_id" {
  value = terraform_data.app_service.id
}
