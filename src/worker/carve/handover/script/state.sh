# ---- States
# The old root has one state for each workspace of each environment, and each new root gets one to match.
# An old state is never pushed to. It changes only by an apply of a plan that was judged first.

# Each line is an environment and a workspace.
states=''
# The present state's folders: for its backups and progress, and for this run alone.
kept='' slot=''

folder_of_environment() { if [ "$environment" = - ]; then say "$work"; else say "$work/environment-$environment"; fi; }

enter_state() {
  fields "$1" environment workspace
  kept=$(folder_of_environment)/workspace-$workspace
  slot=$scratch/states/$environment/$workspace
  mkdir -p "$slot"
}

# each_state FUNCTION [ARGUMENT...]
each_state() {
  local state
  for state in $states; do
    enter_state "$state"
    "$@"
  done
  workspace=''
}

has_let_go() { [ -f "$kept/forgetting" ]; }
has_any_let_go() { [ -n "$(find "$work" -maxdepth 3 -name forgetting)" ]; }

# As each_state, for those that still hold all that leaves.
each_whole_state() { each_state unless_let_go "$@"; }
unless_let_go() { if ! has_let_go; then "$@"; fi; }

# For the end of a sentence.
in_state() {
  if [ "$environment" != - ]; then printf '%s' " in environment $environment"; fi
  if [ "${workspace:-default}" != default ]; then printf '%s' " in workspace $workspace"; fi
}

# list_workspaces ROOT: their names go to scratch/workspaces.
list_workspaces() {
  connect "$1"
  if ! { run "$1" 'workspace list' | cat >"$scratch/listed"; } 2>"$scratch/log"; then
    grep -q 'workspaces not supported' "$scratch/log" || failed "$1" 'workspace list'
    say '* default' >"$scratch/listed"
  fi
  sed -n 's/^[* ] \([^ ][^ ]*\)$/\1/p' "$scratch/listed" >"$scratch/workspaces"
}

# pull ROOT: the state goes to ROOT.tfstate in the slot, and what it holds to ROOT.facts.
pull() {
  local facts
  connect "$1"
  capture "$slot/$1.tfstate" "$1" 'state pull'
  # Reading a large state is slow, and mostly it is one that was read before.
  facts=$scratch/facts/$(hash_of <"$slot/$1.tfstate")
  if [ ! -s "$slot/$1.tfstate" ]; then
    say "entries${TAB}0" >"$facts"
  elif [ ! -f "$facts" ]; then
    query state "$slot/$1.tfstate" "$facts"
  fi
  cat "$facts" >"$slot/$1.facts"
}

# fact ROOT NAME
fact() { rows "$2" "$slot/$1.facts"; }
is_empty() { [ "$(fact "$1" entries)" = 0 ]; }

# A block's home is the number of the root that it goes to, or "released".
homes() { rows block | LC_ALL=C cut -f 2 | LC_ALL=C sort -u; }
# objects ROOT HOME and ids ROOT HOME: an address on each line, with a digest of its attributes or with its id.
objects() { fact "$1" "object$TAB$2" | sorted; }
ids() { fact "$1" "id$TAB$2" | sorted; }

# All workspaces share the code. One that is left behind would forget what leaves without handing it over.
find_states_of_environment() {
  local names name with_state='' root
  workspace=''
  list_workspaces 0
  require_answered_state
  selected_workspace=$(sed -n 's/^\* //p' "$scratch/listed")
  names=$(cat "$scratch/workspaces")
  all_names=$all_names$names$NEWLINE
  for name in $names; do
    if find_options skipped && has_line "${found[*]}" "$name"; then
      say "Workspace $name is skipped."
      remind "Do not apply in workspace $name until it is handed over: apply would drop the moved resources from its state."
      continue
    fi
    enter_state "$environment$TAB$name"
    pull 0
    if is_empty 0 && ! has_let_go; then continue; fi
    check_state_engine "$slot/0.tfstate"
    states=$states$environment$TAB$name$NEWLINE
    with_state=${with_state:+$with_state }$name
  done
  workspace=''
  [ -n "$with_state" ] ||
    stop "The old root has no state$(in_state). Check its backend settings, or pass them with --backend-config."
  for root in $new_roots; do
    [[ ${has_workspaces[root]} == yes || $with_state != *' '* ]] ||
      stop "$(root_name "$root") has one workspace, and the old root has several: $with_state." \
        'Keep one, and name each of the others with --skip-workspace.'
  done
  say "Workspaces with state$(in_state): $with_state"
}

find_states() {
  local all_names='' entry kind name
  for environment in $environments; do find_states_of_environment; done
  for entry in ${options[@]+"${options[@]}"}; do
    fields "${entry#*"$TAB"}" kind name
    if [ "$kind" = skipped ] || [ "$kind" = var-file ]; then
      [ "$name" = '*' ] || has_line "$all_names" "$name" || stop "The old root has no workspace $name."
    fi
  done
  each_state require_same_lineage
}

require_same_lineage() {
  if ! has_let_go || [ "$(fact 0 lineage)" = "$(cat "$kept/forgetting")" ]; then return 0; fi
  stop "The old root now has another state than the one that this hand-over began with$(in_state)." \
    'To hand over a second state, give it a name of its own with --environment NAME.'
}

# Every version that was seen is kept. backup.tfstate is the last one before the old root lets go.
back_up() {
  local name
  mkdir -p "$kept"
  for name in "serial-$(fact 0 serial)" backup; do
    (umask 077 && cat "$slot/0.tfstate" >"$kept/$name.partial") || stop 'The state could not be backed up.'
    mv -f "$kept/$name.partial" "$kept/$name.tfstate"
  done
}

# note_objects HOME: what the old state holds for it must stay like this until the old root lets go.
note_objects() {
  record "$kept/ids-$1" "$(ids 0 "$1")"
  record "$kept/objects-$1" "$(objects 0 "$1")"
}

objects_changed() {
  stop "The objects that leave changed during the hand-over$(in_state). Did somebody apply?" \
    'The old root still owns them. Roll back as README.md describes, then start again.'
}

require_noted_objects() {
  if has_let_go; then
    # An apply that was cut short may have refreshed what it did not forget, so only the ids must agree.
    ids 0 "$1" >"$scratch/ids"
    [ -z "$(lacking "$scratch/ids" "$kept/ids-$1")" ] || objects_changed
  else
    [ "$(objects 0 "$1")" = "$(cat "$kept/objects-$1")" ] || objects_changed
  fi
}

holds_no_others() { [ -z "$(fact "$1" home | sed "/^$1\$/d")" ]; }

holds_fresh_copy() { holds_no_others "$1" && [ -n "$(objects "$1" "$1")" ] && [ "$(objects "$1" "$1")" = "$(objects 0 "$1")" ]; }

# An apply may refresh attributes, so a copy that this script made is known by its ids.
holds_adopted_copy() {
  [ -f "$kept/objects-$1" ] && holds_no_others "$1" && [ "$(ids "$1" "$1")" = "$(cat "$kept/ids-$1")" ]
}

# A new root's state must be empty, or hold its own objects and nothing else.
check_destination() {
  pull "$1"
  if is_empty "$1"; then return 0; fi
  [ "$(fact "$1" lineage)" != "$(fact 0 lineage)" ] ||
    stop "The backend of $(root_name "$1") leads to the old root's state, or to a copy of it$(in_state)." \
      "Give it a location of its own, in its settings file or in Kerf's review."
  if holds_fresh_copy "$1"; then return 0; fi
  holds_adopted_copy "$1" ||
    stop "The backend of $(root_name "$1") holds other state$(in_state). It was not touched." \
      "Give it a location that is empty, in its settings file or in Kerf's review."
  require_noted_objects "$1"
}

has_new_workspace() {
  local name=$workspace${workspace_suffixes[$1]}
  if [ "${has_workspaces[$1]}" != yes ] || [ "$name" = default ]; then return 0; fi
  list_workspaces "$1"
  has_line "$(cat "$scratch/workspaces")" "$name"
}

# A local backend writes its file in place, so a disk that fills up meanwhile would cut the state short.
require_room() {
  local free
  if [ "${backends[$1]}" != local ]; then return 0; fi
  free=$(df -Pk "${folders[$1]}" 2>/dev/null | awk 'NR == 2 { print $4 }') || true
  if [[ -z $free || $free == *[!0-9]* ]]; then return 0; fi
  [ "$free" -gt $(($(size_of "$slot/0.tfstate") / 256 + 64)) ] || stop "The disk is too full for the state of $(root_name "$1")."
}

copy_objects() {
  local name
  name=$(root_name "$1")
  if ! has_new_workspace "$1"; then
    confirm "Create workspace $workspace${workspace_suffixes[$1]} in $name?"
    must "$1" 'workspace new' "$workspace${workspace_suffixes[$1]}"
  fi
  check_destination "$1"
  note_objects "$1"
  if ! is_empty "$1" || [ -z "$(objects 0 "$1")" ]; then return 0; fi
  objects 0 "$1" | LC_ALL=C cut -f 1 | indent
  confirm "Copy these objects into the state of $name$(in_state)?"
  fact 0 "state$TAB$1" >"$slot/pushed"
  require_room "$1"
  begin_write "the objects, to the state of $name$(in_state)"
  must "$1" 'state push' "$slot/pushed"
  end_write
}
