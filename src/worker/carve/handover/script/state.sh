# ---- State and workspaces
# The old state is never pushed to. It changes only by an apply of a plan that was judged first.

workspaces=() selected_workspace=${given_workspace:-default}

# each_workspace FUNCTION
each_workspace() {
  for workspace in "${workspaces[@]}"; do
    kept=$work/workspace-$workspace
    mkdir -p "$kept"
    "$1"
  done
  workspace=''
}

# list_workspaces old|new: their names go to scratch/workspaces.
list_workspaces() {
  if ! run "$1" 'workspace list' >"$scratch/listed" 2>"$scratch/log"; then
    grep -q 'workspaces not supported' "$scratch/log" || failed "$engine workspace list in the $1 root"
    say '* default' >"$scratch/listed"
  fi
  sed -n 's/^[* ] \([^ ][^ ]*\)$/\1/p' "$scratch/listed" >"$scratch/workspaces"
}

# pull old|new: the state goes to scratch/SIDE.tfstate, what it holds to SIDE.facts, the carve to SIDE.objects.
pull() {
  capture "$scratch/pulled" "$1" 'state pull'
  # Reading a large state is slow, and mostly it is the one that was read last.
  if cmp -s "$scratch/pulled" "$scratch/$1.tfstate"; then return; fi
  mv -f "$scratch/pulled" "$scratch/$1.tfstate"
  if [ -s "$scratch/$1.tfstate" ]; then
    query state "$scratch/$1.tfstate" "$scratch/$1.facts"
  else
    say "entries${TAB}0" "others${TAB}0" >"$scratch/$1.facts"
  fi
  rows object "$scratch/$1.facts" | sorted >"$scratch/$1.objects"
}

# fact old|new NAME
fact() { rows "$2" "$scratch/$1.facts"; }
addresses_in() { LC_ALL=C cut -f 1 "$1" | sorted; }

# All workspaces share the code. One that is left behind would forget the carve without handing it over.
find_workspaces() {
  local name entry named names=' '
  list_workspaces old
  selected_workspace=$(sed -n 's/^\* //p' "$scratch/listed")
  while IFS= read -r name; do
    names="$names$name "
    if [[ $skipped == *" $name "* ]]; then
      say "Workspace $name is skipped. Do not apply the patched code there: it would forget the carve."
      continue
    fi
    workspace=$name
    pull old
    if [ "$(fact old entries)" != 0 ]; then workspaces+=("$name"); fi
  done <"$scratch/workspaces"
  workspace=''
  IFS=' ' read -r -a named <<<"$skipped"
  for entry in ${var_files[@]+"${var_files[@]}"} ${named[@]+"${named[@]}"}; do
    name=${entry%%"$TAB"*}
    [[ $name == '*' || $names == *" $name "* ]] || stop "The old root has no workspace $name."
  done
  [ ${#workspaces[@]} -gt 0 ] ||
    stop 'The old root has no state. Check its backend settings, or pass them with --backend-config.'
  [ -z "$one_workspace" ] || [ ${#workspaces[@]} = 1 ] ||
    stop "The new root has one workspace, and the old root has several: ${workspaces[*]}." \
      'Keep one, and name each of the others with --skip-workspace.'
  record "$work/workspaces" "$selected_workspace$NEWLINE${workspaces[*]}"
  say "Workspaces with state: ${workspaces[*]}"
}

recall_workspaces() {
  {
    read -r selected_workspace
    IFS=' ' read -r -a workspaces
  } <"$work/workspaces"
}

# Every version that was seen is kept. backup.tfstate is the last one before the old root lets go.
back_up() {
  local name
  for name in "serial-$(fact old serial)" backup; do
    (umask 077 && cat "$scratch/old.tfstate" >"$kept/$name.partial")
    mv -f "$kept/$name.partial" "$kept/$name.tfstate"
  done
}

has_new_workspace() {
  if [ -n "$one_workspace" ] || [ "$workspace$workspace_suffix" = default ]; then return; fi
  [[ $NEWLINE$(cat "$scratch/workspaces")$NEWLINE == *"$NEWLINE$workspace$workspace_suffix$NEWLINE"* ]]
}

holds_fresh_copy() {
  [ "$(fact new others)" = 0 ] && [ -s "$scratch/new.objects" ] && cmp -s "$scratch/new.objects" "$1"
}

# An apply may refresh attributes, so a copy that was verified once is known by its lineage.
holds_adopted_copy() {
  [ -f "$kept/lineage" ] && [ "$(fact new others)" = 0 ] &&
    [ "$(addresses_in "$scratch/new.objects")" = "$(addresses_in "$kept/objects")" ] &&
    { [ ! -s "$kept/objects" ] || [ "$(fact new lineage)" = "$(cat "$kept/lineage")" ]; }
}

carve_changed() {
  stop "The carved objects in workspace $workspace changed during the hand-over. Did somebody apply?" \
    'The old root still owns them. Take the way back in README.md, then start again.'
}

# The destination must be empty, or hold this carve's own copy and nothing else.
check_destination() {
  pull new
  if [ "$(fact new entries)" = 0 ]; then return; fi
  pull old
  [ "$(fact new lineage)" != "$(fact old lineage)" ] ||
    stop "The new root's backend leads to the old root's state, or to a copy of it. Give it a location of its own."
  if holds_fresh_copy "$scratch/old.objects"; then return; fi
  holds_adopted_copy ||
    stop "The new root's backend holds other state in workspace $workspace. It was not touched." \
      'Give the new root a location that is empty.'
  cmp -s "$scratch/old.objects" "$kept/objects" || carve_changed
}

# Moves are made between two scratch files, a resource at a time: a call with for_each cannot be moved whole.
extract_carve() {
  local address
  rm -rf "$scratch/move"
  mkdir "$scratch/move"
  cp "$scratch/old.tfstate" "$scratch/move/rest.tfstate"
  while IFS= read -r address; do
    (cd "$scratch/move" && "$engine" state mv -no-color -state=rest.tfstate -state-out=carve.tfstate \
      -backup=rest.backup -backup-out=carve.backup "$address" "$address") </dev/null >"$scratch/log" 2>&1 ||
      failed "$engine state mv of $address"
  done < <(fact old resource)
}

note_carved_objects() {
  pull old
  back_up
  fact old id | sorted >"$kept/ids.tsv"
  record "$kept/old-lineage" "$(fact old lineage)"
  cp -f "$scratch/old.objects" "$kept/objects.partial"
  mv -f "$kept/objects.partial" "$kept/objects"
}

# What the old state holds of the carve must be what was noted, and copied, before the last patch.
require_noted_objects() {
  pull old
  [ "$(fact old lineage)" = "$(cat "$kept/old-lineage")" ] ||
    stop "The old root now has another state than the one that this hand-over began with." \
      'To hand over a second state, run the script in a checkout without the patches.'
  if [ -f "$kept/forgetting" ]; then
    # An apply that was cut short may have refreshed what it did not forget, so only the ids must agree.
    fact old id | sorted >"$scratch/ids"
    [ -z "$(lacking "$scratch/ids" "$kept/ids.tsv")" ] || carve_changed
  else
    cmp -s "$scratch/old.objects" "$kept/objects" || carve_changed
  fi
}

copy_state() {
  if ! has_new_workspace; then
    confirm "Create workspace $workspace$workspace_suffix in the new root?"
    must new 'workspace new' "$workspace$workspace_suffix"
  fi
  check_destination
  note_carved_objects
  if [ "$(fact new entries)" = 0 ] && [ -s "$kept/objects" ]; then
    extract_carve
    addresses_in "$kept/objects" | indent
    confirm "Copy these objects into the new root's state, in workspace $workspace?"
    must new 'state push' "$scratch/move/carve.tfstate"
    pull new
    holds_fresh_copy "$kept/objects" || stop 'The new state does not hold exactly what was pushed to it.'
  fi
  record "$kept/lineage" "$(fact new lineage)"
}
