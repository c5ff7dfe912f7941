resource "terraform_data" "assets_bucket" {
  input = { name = "${local.name}-assets" }
}

resource "terraform_data" "assets_cdn" {
  input = { origin = terraform_data.assets_bucket.id }
}

resource "terraform_data" "assets_policy" {
  input = { bucket = terraform_data.assets_bucket.id, reader = terraform_data.assets_cdn.id }
}
