# Compiled code is thrown away when it meets a form that it has not seen, so this module has many forms.
terraform {
  required_version = ">= 1.3"
  required_providers {
    aws = {
      source                = "hashicorp/aws"
      version               = "~> 5.0"
      configuration_aliases = [aws.other]
    }
    random = { source = "hashicorp/random" }
  }
}

variable "settings" {
  description = "What \"settings\" holds – anything"
  type        = any
  default     = {}
}

variable "names" {
  type     = map(object({ name = string, size = optional(number, 1.5), zones = list(string) }))
  default  = null
  nullable = true

  validation {
    condition     = var.names == null || !contains(keys(var.names), "") && length(var.names) <= 10
    error_message = <<-TEXT
      At most ten, and none that is empty.
    TEXT
  }
}

/* Tags and keys */
locals {
  tags = merge(try(var.settings.tags, {}), { "module" = basename(abspath(path.module)) }, [{}]...)
  keys = flatten([
    for key, value in try(var.settings.items, {}) : [
      for zone in value.zones : { key = "${key}-${zone}", size = (value.size + 1) * -2 % 3 }
    ] if lookup(value, "enabled", true) != false
  ])
  script = <<SCRIPT
%{for key in local.keys~}
echo ${key.key} $${HOME}
%{endfor~}
SCRIPT
}

locals {
  # The parser reads what is in a "for", where the skimmer would otherwise.
  forms = {
    for key, value in var.settings : "${key}" => {
      "quoted" : "a \"b\"\n", (key) = ["", "${value.a}/${value.b}", 1, true, null, { }, [ ], (1 + 2), -1,], null = !key,
      "${key}-name" = value.a ? [for each in value.list : each] : value.b == "c" ? "${value.c}" : {}
      keys          = value[0]["a"][key][lower(key)][(key)][key == "a" ? 1 : 0]["${key}-b"][value[key]].list[*][key]
      nested        = [[1], { a = 1 }, max([1]...), !true, 1 >= 2, "%{if key}a%{else}b%{endif}", { for a in key : a => a... }]
      /* Over several lines */
      long = (
        value.a
        || value.b
      )
    } if !(key == null)
  }
  escaped = "${local.forms.a.keys}\n"
  keyword = { true = var.settings, "a b" = "$5 or 5%", (local.escaped) = [1][0] }
}

module "remote" {
  source   = "example/remote/aws"
  version  = "1.0.0"
  count    = 0
  settings = local.keyword
}

moved {
  from = random_string.old
  to   = random_string.suffix
}

// One for each name
resource "TYPE" "this" {
  provider = aws.other
  for_each = { for item in local.keys : item.key => item }

  name   = format("%s-%s", var.names[each.key].name, terraform.workspace)
  parent = can(each.value.id) ? each.value.id : var.settings.remote[try(each.value.zone, "main")][each.value.key].id
  tags   = local.tags

  dynamic "rule" {
    for_each = try(var.settings.rules, null) == null ? [] : [1]
    content {
      port   = coalesce(rule.value.port, 443)
      source = data.TYPE.found.0.id

      dynamic "range" {
        for_each = rule.value.ranges[*].cidr
        iterator = cidr
        content {
          cidr = cidr.value
        }
      }
    }
  }

  lifecycle {
    ignore_changes = [tags["owner"], name]
  }
}

data "TYPE" "found" {
  count = length(local.keys) > 0 ? 1 : 0
  name  = "${local.keys[count.index].key}"
}

resource "random_string" "suffix" {
  length     = 4
  keepers    = { script = local.script }
  depends_on = [TYPE.this]
}

output "id" {
  value     = values(TYPE.this).*.id
  sensitive = false
}

output "all" {
  value = TYPE.this
}
