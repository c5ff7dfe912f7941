# ---- The steps
# Each looks at what is there before it writes, so the script can be run again from any point.

step_kind='' step_number=0

# An output that an earlier split wrote is updated if it gains an attribute.
bridge_changes() { rows bridge-output | LC_ALL=C awk '{ print "create-output " $0; print "update-output " $0 }' | sorted; }

# After a rehearsal there is no need to plan, since it has just done so on a copy of the same state.
check_old_root() {
  if [ -z "$has_rehearsed" ] || [ -f "$slot/displaced" ]; then
    plan 0
    find_unsteady_outputs
    if [ -n "$rehearsing" ]; then note_displaced; fi
    if [ "$stage" -ge $BRIDGED ]; then bridge_changes >"$scratch/expected"; fi
    allow 0 none 'The old root does not plan clean, and a hand-over must start from a clean plan.'
  fi
  if [ -n "$rehearsing" ]; then return 0; fi
  back_up
  note_objects released
  say "The old root plans clean$(in_state). Its state is backed up."
}

write_patch() {
  if [ "$1$rehearsing" = $PATCHED ]; then each_whole_state note_copied; fi
  if [ "$stage" -lt "$1" ]; then
    [ -n "$rehearsing" ] || list_changes "$1"
    confirm 'Write these files?'
    begin_write "the files of step $step_number ($step_title)"
    write_stage "$1" 'do'
    end_write
  elif [ "$1" = $NEW_ROOTS ] && [ "$stage" != $PATCHED ]; then
    copy_files
  fi
}

# init may write an empty state, so a rehearsal leaves the new backends alone.
open_new_root() {
  if [ -n "$rehearsing" ]; then
    find_settings "$1"
    return 0
  fi
  match_state "$1"
  if has_new_workspace "$1"; then check_destination "$1"; else connect "$1"; fi
}

publish() {
  plan 0
  bridge_changes >"$scratch/expected"
  allow 0 none 'The outputs for the new roots should be the only change in the old root.'
  save_outputs 0
  if [ -n "$rehearsing" ] || [ ! -s "$slot/changes" ]; then return 0; fi
  # The apply has refreshed the objects too.
  pull 0
  back_up
  note_objects released
}

adopt() {
  [ -n "$rehearsing" ] || copy_objects "$1"
  plan "$1"
  allow "$1" '(create|update)-output' "$(root_name "$1") does not match the objects that it was given."
  save_outputs "$1"
  if [ -z "$rehearsing" ]; then
    pull "$1"
    holds_adopted_copy "$1" || stop "The state of $(root_name "$1") does not hold exactly what was pushed to it$(in_state)."
    say "Both $(root_name "$1") and the old root own these objects now$(in_state)."
  fi
  require_same_outputs "$1"
}

# The old root may forget only what is safely somewhere else.
require_new_owners() {
  local home
  pull 0
  require_same_lineage
  for home in $(homes); do
    require_noted_objects "$home"
    if [ "$home" = released ]; then continue; fi
    pull "$home"
    holds_adopted_copy "$home" || stop "The state of $(root_name "$home") no longer holds its objects$(in_state)."
  done
  has_let_go || back_up
}

plan_forgetting() {
  [ -n "$rehearsing" ] || require_new_owners
  plan 0
  {
    fact 0 object | LC_ALL=C awk -F "$TAB" '{ print "forget " $2 }'
    rows leaving-output | LC_ALL=C awk -F "$TAB" '{ print "delete-output " $2 }'
    if [ -n "$rehearsing" ]; then bridge_changes; fi
  } | sorted >"$scratch/expected"
  allow 0 none 'The patched old root should only forget what leaves.'
}

forget() {
  if [ -s "$slot/changes" ]; then
    indent "$slot/changes"
    confirm "Let the old root forget these$(in_state)? No object is destroyed."
    connect 0
    require_room 0
  fi
  if [ -n "$(ids 0 released)" ] && ! has_let_go; then record "$kept/ids.tsv" "$(ids 0 released)"; fi
  record "$kept/forgetting" "$(fact 0 lineage)"
  if [ ! -s "$slot/changes" ]; then return 0; fi
  begin_write "the old root's state, which forgets what leaves$(in_state)"
  if run 0 apply "$slot/plan" >"$scratch/log" 2>&1; then
    end_write
    return 0
  fi
  # A stale plan or a lock stops an apply before it begins. That state has then not let go.
  cat "$scratch/log" >"$slot/shown"
  pull 0
  if [ "$(fact 0 object | LC_ALL=C cut -f 2 | sorted)" = "$(noted_addresses)" ]; then
    rm -f "$kept/forgetting"
    writing=''
  fi
  cat "$slot/shown" >"$scratch/log"
  failed 0 apply
}

noted_addresses() {
  local home
  for home in $(homes); do LC_ALL=C cut -f 1 "$kept/objects-$home"; done | LC_ALL=C sed '/./!d' | sorted
}

verify() {
  plan "$1"
  allow "$1" none "Everything is handed over, but $(root_name "$1") does not plan clean."
  say "No changes in $(root_name "$1")$(in_state)."
}

take_step() {
  case $1 in
    write) write_patch "$2" ;;
    check) each_whole_state check_old_root ;;
    open) each_whole_state open_new_root "$2" ;;
    publish) each_whole_state publish ;;
    adopt) each_whole_state adopt "$2" ;;
    forget)
      # No state lets go until the plans of all of them are good.
      if [ -n "$rehearsing" ]; then each_whole_state plan_forgetting; else each_state plan_forgetting; fi
      [ -n "$rehearsing" ] || each_state forget
      ;;
    verify) each_state verify "$2" ;;
    *) stop "This script does not know the step $1." ;;
  esac
}

take_steps() {
  local row subject step_title
  step_number=0
  for row in $(rows step); do
    fields "$row" step_kind subject step_title
    step_number=$((step_number + 1))
    # With the old root patched, every state has been through the steps before that.
    if [ "$stage" = $PATCHED ] && [ "$step_kind" != forget ] && [ "$step_kind" != verify ]; then continue; fi
    if [ -z "$rehearsing" ]; then
      heading "$step_number. $step_title"
    elif [ "$step_kind" = verify ]; then
      continue
    elif [ "$step_kind" != open ]; then
      say "    $step_title"
    fi
    take_step "$step_kind" "$subject"
  done
  step_number=0
}

# An environment that comes after the others needs the code that they began with.
make_way_for_late_states() {
  if [ "$stage" != $PATCHED ] || [ -z "$(each_whole_state say_if_late)" ]; then return 0; fi
  confirm 'The old root is patched, and a state has yet to be handed over. Take the patch off meanwhile?'
  unpatch_old_root
}

say_if_late() { [ -f "$kept/copied" ] || say late; }
note_copied() { touch "$kept/copied"; }

# Creating a workspace selects it. A new root should be left on the one that the old root is on.
select_workspace() {
  if [ "${has_workspaces[$1]}" != yes ] || ! say "$states" | grep -v "${TAB}default\$" | grep . >/dev/null; then return 0; fi
  if [ "$selected_workspace" = default ] || has_line "$states" "$environment$TAB$selected_workspace"; then
    run "$1" 'workspace select' "$selected_workspace${workspace_suffixes[$1]}" >"$scratch/log" 2>&1 ||
      say "Select a workspace in $(root_name "$1") before you use it."
  fi
}

conclude() {
  local root last=$environment left=''
  for root in $new_roots; do select_workspace "$root"; done
  conclude_git
  for environment in $environments; do touch "$(folder_of_environment)/done"; done
  for environment in $(rows environment); do
    [ -f "$(folder_of_environment)/done" ] || left=${left:+$left, }$environment
  done
  if [ -n "$left" ]; then
    say '' "Done with this run. Still to do, unless you did so in another checkout: $left." \
      'Run this script again with --environment NAME, and hand over every environment before you merge.' \
      'After the patch, apply drops the moved resources from whichever state it runs against.'
  else
    say '' 'Done. Commit the changes, and lift the freeze once they are merged.'
  fi
  if [ "$last" != - ]; then say "Every root is initialised for environment $last."; fi
  say 'Rebase older branches before anyone applies them: they would create the moved resources again.' \
    "The backups in $work hold secrets. Delete that folder once you are sure that you will not roll back."
  if has_line "$(homes)" released; then say 'ids.tsv, beside each backup, lists the ids of what was released.'; fi
}

main() {
  if has_line "$*" --help || has_line "$*" -h; then
    usage
    return 0
  fi
  read_manifest
  read_options "$@"
  heading 'Check the bundle, the files and the engine'
  open_work_folder
  read_stage
  check_files
  check_engine
  settle_environments
  copy_version_pins
  plan_mends
  keep_old_init
  if [ "$stage" = 0 ]; then make_versions; else say 'Going on from an earlier run.'; fi
  if [ "$rehearsal" != only ]; then
    may_put_back=yes
    if [ -n "$is_writing" ]; then write_stage "$stage" 'do'; fi
  fi
  find_states
  rehearse
  if [ "$rehearsal" = only ]; then
    say 'Nothing was written. The new state locations were not contacted: a real run checks them before it writes state.'
  else
    make_way_for_late_states
    mend_bridges
    take_steps
    conclude
  fi
  printf '%s' "$reminders"
  has_finished=yes
}

main "$@"
