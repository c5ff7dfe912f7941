# ---- The steps
# Each looks at what is there before it writes, so the script can be run again from any point.

require_clean_plan() {
  local pending=none
  if [ "$stage" = 2 ] && [ -n "$has_bridge" ]; then pending=create-output; fi
  plan old
  allow "$pending" 'The old root does not plan clean, and a hand-over must start from a clean plan.' \
    'Apply or undo what is pending, moved and import blocks too. If variables are the cause, pass --var-file.'
  pull old
  back_up
  say "Workspace $workspace plans clean. Its state is backed up."
}

require_free_destination() { if has_new_workspace; then check_destination; fi; }

create_new_root() {
  step "Create the new root in ${new_root#./}"
  reach_stage 1 'Write these files?'
  carry_written_files
  keep_new_root_private
  must new init
  list_workspaces new
  each_workspace require_free_destination
}

apply_bridge() {
  plan old
  allow create-output 'The bridge outputs should be the only change in the old root.'
  apply_plan old "Add these outputs to the old root's state, in workspace $workspace?"
}

# No plan shows both values of an output that moves, so the two states are compared.
require_same_outputs() {
  local name before
  if [ -n "$allow_output_changes" ] || [ -z "$(rows leaving-output)" ]; then return; fi
  pull new
  while IFS= read -r name; do
    before=$(fact old "output$TAB$name")
    [ -z "$before" ] || [ "$before" = "$(fact new "output$TAB$name")" ] ||
      stop "Output $name is not the same in the new root, in workspace $workspace. Compare $engine output in both." \
        'The old root still owns the carve. If the new value will do, pass --allow-output-changes.'
  done < <(rows leaving-output)
}

adopt() {
  copy_state
  plan new
  allow '(create|update)-output' 'The new root does not match the objects that it was given.' \
    'The old root still owns them. See "When it stops" in README.md.'
  apply_plan new "Add these outputs to the new root's state, in workspace $workspace?"
  require_same_outputs
  say "Both roots own the carve now, in workspace $workspace."
}

# The old root may forget only what is safely somewhere else.
plan_forgetting() {
  local outputs=none
  if [ "$mode" = split ]; then
    pull new
    holds_adopted_copy || stop "The new root's state no longer holds the carve in workspace $workspace."
  fi
  if [ -n "$allow_output_changes" ]; then outputs='update-output'; fi
  require_noted_objects
  plan old
  {
    addresses_in "$kept/objects" | LC_ALL=C sed 's/^/forget /'
    rows leaving-output | LC_ALL=C sed 's/^/delete-output /'
  } | sorted >"$scratch/expected"
  allow "$outputs" 'The patched old root should only forget the carve. See "When it stops" in README.md.'
  mv -f "$scratch/changes" "$scratch/$workspace.changes"
}

forget() {
  if [ ! -s "$scratch/$workspace.changes" ]; then return; fi
  indent "$scratch/$workspace.changes"
  confirm "Let the old root forget these in workspace $workspace? No object is destroyed."
  can_unpatch=''
  touch "$work/forgetting" "$kept/forgetting"
  must old apply "$scratch/$workspace.tfplan"
}

let_go() {
  step 'Patch the old root, and let it forget the carve'
  reach_stage 3 'Patch these files?'
  if [ ! -f "$work/forgetting" ]; then can_unpatch=yes; fi
  must old init
  # No workspace lets go until the plans of all of them are good.
  each_workspace plan_forgetting
  each_workspace forget
  can_unpatch=''
}

verify() {
  pull old
  [ ! -s "$scratch/old.objects" ] || stop "The old root still holds part of the carve in workspace $workspace."
  plan old
  allow none 'The carve is handed over, but the old root does not plan clean.'
  if [ "$mode" = split ]; then
    plan new
    allow none 'The carve is handed over, but the new root does not plan clean.'
  fi
  say "Workspace $workspace: no changes."
}

# Creating a workspace selects it. The new root should be left on the one that the old root is on.
select_workspace() {
  if [ -n "$one_workspace" ] || [ "${workspaces[*]}" = default ]; then return; fi
  if [[ " default ${workspaces[*]} " == *" $selected_workspace "* ]]; then
    run new 'workspace select' "$selected_workspace$workspace_suffix" >"$scratch/log" 2>&1 ||
      say "Select a workspace in $new_root before you use it."
  fi
}

prepare() {
  find_workspaces
  each_workspace require_clean_plan
  if [ "$mode" = release ]; then
    reach_stage 2 ''
    each_workspace note_carved_objects
    return
  fi
  create_new_root
  if [ -n "$has_bridge" ]; then step 'Publish what the carve reads from the old root'; fi
  reach_stage 2 'Add the bridge outputs to the old root?'
  if [ -n "$has_bridge" ]; then each_workspace apply_bridge; fi
  step 'Copy the carve into the new state'
  each_workspace adopt
}

main() {
  read_options "$@"
  read_manifest
  step 'Check the bundle, the files and the old root'
  check_bundle
  check_files
  check_engine
  settle_options
  open_work_folder
  if [ "$stage" -gt 0 ]; then
    say 'Going on from an earlier run.'
    write_files $((stage - 1)) "$stage"
  fi
  if [ "$stage" -lt 3 ]; then
    must old init
    prepare
  else
    recall_workspaces
    if [ "$mode" = split ]; then must new init; fi
  fi
  let_go
  step 'Check the result'
  each_workspace verify
  if [ "$mode" = split ]; then select_workspace; fi
  say '' 'Done. Commit the changes, and lift the freeze once they are merged.' \
    "The backups in $work hold secrets. Delete that folder when you no longer need the way back."
  if [ "$mode" = release ]; then say 'ids.tsv, beside each backup, lists the ids of what was let go.'; fi
}

main "$@"
