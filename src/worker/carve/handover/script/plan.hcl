# Lists all that a plan would do, but for reading data. handover.sh gives this to the engine's console.
locals {
  plan = jsondecode(file("input"))

  objects = [
    for item in lookup(local.plan, "resource_changes", []) : {
      action   = join("-and-", item.change.actions)
      moved    = try(item.previous_address, item.address) != item.address
      imported = try(item.change.importing, null) != null
      # Spelled as in state.hcl, so that the two can be compared.
      address = join("", [
        try("${item.module_address}.", ""),
        "${item.type}.${item.name}",
        try("[${jsonencode(item.index)}]", ""),
        try(" (deposed ${item.deposed})", ""),
      ])
    } if item.mode != "data" && item.mode != "ephemeral"
  ]

  changes = concat(
    [for item in local.objects : "${item.action} ${item.address}" if item.action != "no-op"],
    [for item in local.objects : "move ${item.address}" if item.moved],
    [for item in local.objects : "import ${item.address}" if item.imported],
    [
      for name, output in lookup(local.plan, "output_changes", {}) :
      "${join("-and-", output.actions)}-output ${name}" if join("-and-", output.actions) != "no-op"
    ],
    [for item in lookup(local.plan, "action_invocations", []) : "invoke ${item.address}"],
    try(local.plan.errored, false) || !try(local.plan.complete, true) ? ["leave the rest unplanned"] : [],
  )

  answer = join("\n", concat(
    [""],
    [for change in local.changes : "change\t${change}"],
    [startswith(local.plan.format_version, "1.") ? "answer\tcomplete" : "answer\tunknown", ""],
  ))
}
