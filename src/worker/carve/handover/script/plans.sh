# ---- Plans
# A plan is judged by its JSON. Only one that changes no object is ever applied, and none in a rehearsal.

# plan ROOT [OPTION]: saves a plan, and lists in the slot's changes all that it would do, but for reading data.
plan() {
  local status=0
  connect "$1"
  # In the second of an earlier apply, an output of plantimestamp() would seem steady, and then change in a later plan.
  while [ "$SECONDS" = 0 ]; do sleep 0.1; done
  run "$1" plan -detailed-exitcode "-out=$slot/plan" ${2:+"$2"} >"$scratch/log" 2>&1 || status=$?
  cat "$scratch/log" >"$slot/shown"
  case $status in
    0) : >"$slot/answer" ;;
    2)
      capture "$scratch/planned" "$1" show -json "$slot/plan"
      query plan "$scratch/planned" "$slot/answer"
      ;;
    *) failed "$1" plan ;;
  esac
  rows change "$slot/answer" | sorted >"$scratch/changes"
  ignored_changes | sorted >"$scratch/ignored"
  lacking "$scratch/changes" "$scratch/ignored" >"$slot/changes"
}

# Outputs that get a new value in every plan, and what a rehearsal changes only because it runs in another folder.
ignored_changes() {
  if [ -f "$kept/unsteady" ]; then LC_ALL=C sed '/./!d; s/^/update-output /' "$kept/unsteady"; fi
  if [ -n "$rehearsing" ] && [ -f "$slot/displaced" ]; then cat "$slot/displaced"; fi
}

# Such an output is unknown until the apply, as with timestamp(), or differs between two plans.
find_unsteady_outputs() {
  local names
  names=$(LC_ALL=C sed -n 's/^update-output //p' "$slot/changes")
  if [ -z "$names" ] || grep -qv '^[a-z]*-output ' "$slot/changes"; then return 0; fi
  rows unknown-output "$slot/answer" | sorted >"$scratch/unsteady"
  say "$names" | sorted >"$scratch/updated"
  if [ -n "$(lacking "$scratch/updated" "$scratch/unsteady")" ]; then
    rows output "$slot/answer" | sorted >"$scratch/first"
    sleep 1
    plan 0
    rows output "$slot/answer" | sorted >"$scratch/second"
    lacking "$scratch/first" "$scratch/second" | LC_ALL=C cut -f 1 >>"$scratch/unsteady"
  fi
  mkdir -p "$kept"
  record "$kept/unsteady" "$(cat "$scratch/unsteady" "$kept/unsteady" 2>/dev/null)"
  LC_ALL=C sed 's/.*/Output & gets a new value in every plan, so its value is not compared./' "$scratch/unsteady"
  ignored_changes | sorted >"$scratch/ignored"
  lacking "$scratch/changes" "$scratch/ignored" >"$slot/changes"
}

# allow ROOT PATTERN REASON...: stops unless each change matches PATTERN or is a line of scratch/expected.
allow() {
  local root=$1 pattern=$2${allow_output_changes:+|update-output}
  shift 2
  touch "$scratch/expected"
  lacking "$slot/changes" "$scratch/expected" | LC_ALL=C sed -E "/^($pattern) /d" >"$scratch/refused"
  rm "$scratch/expected"
  if [ ! -s "$scratch/refused" ]; then return 0; fi
  indent "$slot/shown" >&2
  stop "$@" "The plan$(in_state), which was not applied, would:" "$(indent "$scratch/refused")" \
    "$(advice_on_changes "$root")"
}

# save_outputs ROOT: applies the saved plan, if it has anything to do.
save_outputs() {
  if [ -n "$rehearsing" ]; then
    save_copy_outputs "$1"
  elif [ -s "$slot/changes" ]; then
    indent "$slot/changes"
    confirm "Add these outputs to the state of $(root_name "$1")$(in_state)?"
    require_room "$1"
    begin_write "outputs, to the state of $(root_name "$1")$(in_state)"
    must "$1" apply "$slot/plan"
    end_write
  fi
}

# No plan shows both values of an output that moves, so the two states are compared.
require_same_outputs() {
  local name before
  if [ -n "$allow_output_changes" ]; then return 0; fi
  for name in $(rows "leaving-output$TAB$1"); do
    before=$(fact 0 "output$TAB$name")
    [ -z "$before" ] || [ "$before" = "$(fact "$1" "output$TAB$name")" ] ||
      has_line "$(ignored_changes)" "update-output $name" ||
      stop "Output $name is not the same in $(root_name "$1")$(in_state)." \
        'In Kerf, keep the blocks that it reads in one part. If the new value will do, pass --allow-output-changes.'
  done
}
