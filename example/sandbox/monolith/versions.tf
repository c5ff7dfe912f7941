# The shop in miniature, to practise a split on. Every resource is a terraform_data and the state is a local file, so
# it can be applied with no account and no provider, and it creates nothing outside this folder.

terraform {
  required_version = ">= 1.7"
}
