# Says what a state holds of the carve. handover.sh gives this to the engine's console.
locals {
  state  = jsondecode(file("input"))
  blocks = { for address in compact(split("\n", file("blocks"))) : address => true }

  resources = [
    for item in local.state.resources : {
      address   = "${try("${item.module}.", "")}${item.type}.${item.name}"
      block     = try(regex("^module\\.[^.\\[]+", item.module), "${item.type}.${item.name}")
      instances = item.instances
    } if item.mode == "managed" && length(item.instances) > 0
  ]
  carved = [for item in local.resources : item if can(local.blocks[item.block])]

  objects = flatten([
    for item in local.carved : [
      for instance in item.instances : {
        address = "${item.address}${try("[${jsonencode(instance.index_key)}]", "")}"
        digest  = sha256(jsonencode(try(instance.attributes, instance.attributes_flat)))
        id      = jsonencode(try(instance.attributes.id, null))
      }
    ]
  ])

  answer = join("\n", concat(
    [
      "",
      "lineage\t${local.state.lineage}",
      "serial\t${local.state.serial}",
      "entries\t${length(local.state.resources) + length(local.state.outputs)}",
      "others\t${length(local.resources) - length(local.carved)}",
    ],
    [for item in local.carved : "resource\t${item.address}"],
    [for item in local.objects : "object\t${item.address}\t${item.digest}"],
    [for item in local.objects : "id\t${item.address}\t${item.id}"],
    [
      for name, output in local.state.outputs :
      "output\t${name}\t${sha256(jsonencode([output.value, output.type, try(output.sensitive, false)]))}"
    ],
    [local.state.version == 4 ? "answer\tcomplete" : "answer\tunknown", ""],
  ))
}
