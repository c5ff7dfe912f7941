# ---- When it stops

# What this run has written, what it is writing, and what it has to tell at its end.
written='' writing='' reminders=''
# Set once the files are known to be as the last run left them.
may_put_back='' has_finished=''

begin_write() { if [ -z "$rehearsing" ]; then writing=$1; fi; }
end_write() { written=$written${writing:+    $writing$NEWLINE} writing=''; }
remind() { has_line "$reminders" "$1" || reminders=$reminders$1$NEWLINE; }

logged() { LC_ALL=C grep -qiE "$1" "$scratch/log"; }

# advice_on_error ROOT COMMAND
advice_on_error() {
  local name
  name=$(root_name "$1")
  if logged 'Error acquiring the state lock'; then
    say 'The state is locked. If an interrupted run left the lock, release it with force-unlock.'
  elif logged 'Saved plan is stale'; then
    say 'The state changed after the plan was saved. Freeze applies, in pipelines too.'
  elif logged 'No value for required variable'; then
    say 'A variable has no value. Pass its file with --var-file, or tick that file in Kerf.'
  elif logged 'Output refers to sensitive values'; then
    say "A value that crosses between roots is sensitive, and Kerf could not know it. Tick it in Kerf's review," \
      'or load the state or the provider schema there, and download the split again.'
  elif logged 'Sensitive values, or values derived'; then
    say "A value that crosses is marked sensitive and is not. Untick it in Kerf's review, and download the split again."
  elif [ -n "$rehearsing" ] && logged 'unencrypted|decrypt'; then
    say 'A rehearsal cannot encrypt the outputs that one root hands to the next. Pass --skip-rehearsal.'
  elif [ "$1" != 0 ] && logged 'no file exists at|Unreadable module directory|no such file or directory'; then
    say "A file that $name reads was not copied, because Kerf could not work out its path. In Kerf, give the" \
      'variables in that path their values, or keep the block in the old root, and download the split again.'
  elif [ "$2" = init ] && [ "${backends[$1]}" = remote ] && logged workspace; then
    say 'Create the workspaces of each new root first. If several match the prefix, set TF_WORKSPACE to one of them.'
  elif [ "$2" = init ] && logged 'lock file is read-only|dependency changes detected'; then
    say "The lock file is out of date, and a rehearsal leaves it alone. Run $engine init in the old root."
  elif [ -z "$rehearsing" ] && [ "$2" = init ]; then
    say "If the backend's settings are the cause, fix the settings file, or pass what is missing with --backend-config."
  elif [ -z "$rehearsing" ] && logged terraform_remote_state; then
    say "The rehearsal could not try how $name reads another root's state. Check the settings of that" \
      "terraform_remote_state, and your access to the state. You may edit a new root's files."
  elif [ -n "$rehearsing" ] && [ "$1$stage" != 00 ]; then
    say 'The split code does not plan. In Kerf, put the block that the error names into one part with the blocks that' \
      'it reads, and download the split again.'
  fi
  if [ -z "$rehearsing" ] || [ "$1$stage" = 00 ]; then say 'Fix the cause above, then run the same command again.'; fi
}

# advice_on_changes ROOT: on scratch/refused.
advice_on_changes() {
  local marks values
  if [ "$step_kind" = check ]; then
    say 'Apply or undo what is pending, moved and import blocks too. If variables are the cause, pass --var-file.'
    return 0
  fi
  marks=$(rows marks "$slot/answer") values=$(rows values "$slot/answer")
  if [ -n "$marks" ]; then
    say 'Only what counts as sensitive differs in:' "$(say "$marks" | indent)" \
      "Tick or untick the values that these read in Kerf's review, or load the state there, and download the split again."
  fi
  if [ -n "$values" ]; then
    say 'These arguments get other values:' "$(say "$values" | indent)" \
      'They may read a path, a file or a variable that differs after the split, or a data source that finds another' \
      'object. In Kerf, keep such a block with what it reads, or give the right identity, and download the split again.'
  fi
  if [ "$1" != 0 ] && grep -q '^create ' "$scratch/refused"; then
    say 'A resource is created again if the file that it wrote is not in the new root. In Kerf, keep it in the old root.'
  fi
  if grep -q '^update-output ' "$scratch/refused"; then
    say 'If the new value of an output will do, pass --allow-output-changes.'
  fi
  if grep -q '^delete ' "$scratch/refused"; then
    say 'A split never destroys. Unless the code was edited, this is a fault in Kerf: try other parts, and report it.'
  fi
}

# Within a trap, a bare return would give the status that set the trap off.
is_disk_full() {
  local folder
  if [ -f "$scratch/log" ] && logged 'no space left|quota exceeded'; then return 0; fi
  for folder in "$work" "${folders[0]}"; do
    if [ "$(df -Pk "$folder" 2>/dev/null | awk 'NR == 2 { print ($4 < 64) }')" = 1 ]; then return 0; fi
  done
  false
}

# The code has to fit the states: patched if any has let go, and otherwise as it was.
put_back() {
  if has_any_let_go; then
    if [ "$stage" = $PATCHED ] && [ -z "$is_writing" ]; then return 0; fi
    write_stage $PATCHED 'do'
    say 'The old root has its last patch again, since another state has already forgotten what leaves.'
  elif [ "$stage" = $PATCHED ]; then
    unpatch_old_root
    say 'The last patch was taken off the old root again.'
    run 0 init >"$scratch/log" 2>&1 || say "Run $engine init in the old root before you use it."
  fi
}

report_writes() {
  local row kind title left='' index=0
  if [ -n "$written" ]; then printf 'This run wrote:\n%s' "$written"; else say 'This run wrote no code and no state.'; fi
  if [ -n "$writing" ]; then say 'It was cut short while it wrote:' "    $writing"; fi
  if [ -n "$is_writing" ]; then
    say "Some files are written and some are not. $GUARD keeps those roots from being planned until you go on."
  fi
  for row in $(rows step); do
    fields "$row" kind _ title
    index=$((index + 1))
    case $kind in
      write | publish | adopt | forget) if [ "$index" -ge "$step_number" ]; then left="$left    $title$NEWLINE"; fi ;;
    esac
  done
  if [ -n "$written$writing" ] && [ -n "$left" ]; then printf 'Not done:\n%s' "$left"; fi
  if has_any_let_go; then
    say 'The old root has begun to forget what leaves. Keep the freeze until this script has finished.'
  else
    say "The old root's state still holds every object."
  fi
}

finish() {
  local status=$? is_full=''
  set +e
  # After some errors, bash 3.2 gives a trap the status 0.
  if [ "$status" = 0 ] && [ -z "$has_finished" ]; then status=1; fi
  trap '' INT TERM HUP
  if [ "$status" != 0 ] && is_disk_full; then is_full=yes; fi
  leave_copy
  # This also makes room on a full disk.
  rm -rf "$scratch/states" "$scratch/facts" "$scratch/query" "$scratch/planned"
  if [ "$status" != 0 ] || [ "$rehearsal" = only ]; then restore_old_init; fi
  if [ "$status" != 0 ]; then
    [ -n "$has_explained" ] || say '' 'STOPPED: A command failed. Fix the cause above, then run the same command again.'
    if [ -n "$is_full" ]; then say 'The disk is full. Make room, then run the same command again.'; fi
    say ''
    if [ -n "$may_put_back" ]; then (
      set -e
      put_back
    ); fi
    read_stage
    report_writes
  fi >&2
  remove_folder "$scratch"
  rm -f "$work/running"
  exit "$status"
}
